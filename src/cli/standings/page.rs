//! The report as one HTML page. It has no script, and loads nothing.

use indicatif::BinaryBytes;

use super::plot::plot;
use super::text::{VERDICT_COLUMN, seconds, short_names, surprise_heading, table, timing_lines};
use crate::base::counted;
use crate::cli::draw::escape_xml as text;
use crate::scoreboard::{Cell, Outcome, Row, Standings};

const STYLE: &str = include_str!("page.css");
/// An accepted run's cell is this many percent green, from no time up to the limit.
const SHADES: (f64, f64) = (14.0, 80.0);
const KEY: [Outcome; 6] = [
    Outcome::Accepted,
    Outcome::WrongAnswer,
    Outcome::TimeLimit,
    Outcome::MemoryLimit,
    Outcome::Crash,
    Outcome::JuryFailed,
];

/// The more tests there are, the less each cell shows, so that all fit on a screen.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// A cell has its time.
    Roomy,
    /// It has only a failure's first letter.
    Dense,
    /// It is a stripe, and its test's name shows only under the pointer.
    Crowded,
}

/// Remarks that go before the solutions.
pub struct Section<'a> {
    pub heading: &'a str,
    pub remarks: &'a [String],
}

pub struct Page<'a> {
    pub title: &'a str,
    pub summary: &'a str,
    pub sections: &'a [Section<'a>],
    pub standings: Option<&'a Standings>,
}

pub fn html_of(&Page { title, summary, sections, standings }: &Page) -> String {
    let title = text(title);
    let mut html = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<body>\n<h1>{title}</h1>\n<p>{}</p>\n",
        text(summary)
    );
    for section in sections.iter().filter(|section| !section.remarks.is_empty()) {
        html += &format!("<h2>{}</h2>\n", text(section.heading));
        html.extend(section.remarks.iter().map(|remark| preformatted(remark.lines())));
    }
    if let Some(standings) = standings.filter(|standings| !standings.rows.is_empty()) {
        html += &format!("<h2>Solutions</h2>\n{}", solutions(standings));
        html += &format!("<h2>Tests</h2>\n{}", matrix(standings));
        html += "<h2>Times</h2>\n";
        html.extend(timing_lines(standings).iter().map(|line| format!("<p>{}</p>\n", text(line))));
        html += &plot(standings);
        html += &failures(standings);
    }
    html + "</body>\n</html>\n"
}

/// The style sheet's name for it.
pub fn class_of(outcome: Outcome) -> String {
    outcome.name().replace(' ', "-")
}

/// Such as `1.in: accepted, 0.02 s, 3.10 MiB`.
pub fn describe(test: &str, cell: &Cell) -> String {
    let time = seconds(cell.time, cell.was_cut_off);
    let alone = if cell.was_alone { ", repeated alone" } else { "" };
    text(&format!(
        "{test}: {}, {time}, {}{alone}",
        cell.outcome.name(),
        BinaryBytes(cell.peak_bytes)
    ))
}

fn preformatted(lines: impl IntoIterator<Item: AsRef<str>>) -> String {
    let lines: Vec<String> = lines.into_iter().map(|line| text(line.as_ref())).collect();
    if lines.is_empty() { String::new() } else { format!("<pre>{}</pre>\n", lines.join("\n")) }
}

fn solutions(standings: &Standings) -> String {
    let table = table(standings);
    let mut html = String::from("<div class=\"wide\"><table class=\"solutions\">\n<tr>");
    html.extend(table[0].iter().map(|heading| format!("<th>{}</th>", text(heading))));
    for (row, cells) in standings.rows.iter().zip(&table[1..]) {
        html += "</tr>\n<tr>";
        for (column, cell) in cells.iter().enumerate() {
            let class = match (column, row.is_as_expected()) {
                (VERDICT_COLUMN, true) => " class=\"good\"",
                (VERDICT_COLUMN, false) => " class=\"bad\"",
                _ => "",
            };
            html += &format!("<td{class}>{}</td>", text(cell));
        }
    }
    html += "</tr>\n</table></div>\n";
    for row in standings.rows.iter().filter(|row| !row.is_as_expected()) {
        html += &format!("<p class=\"bad\">{}</p>\n", text(&surprise_heading(row)));
        html += &preformatted(&row.surprises);
    }
    html
}

fn matrix(standings: &Standings) -> String {
    let (spacing, class) = match standings.tests.len() {
        ..=18 => (Spacing::Roomy, "roomy"),
        19..=70 => (Spacing::Dense, "dense"),
        _ => (Spacing::Crowded, "crowded"),
    };
    let mut html = String::from("<p class=\"key\">");
    html.extend(KEY.map(|outcome| {
        format!("<span class=\"cell {}\">{}</span>", class_of(outcome), outcome.name())
    }));
    html += "<span class=\"cell unrun\">not run</span>\
             <span class=\"faint\">A deeper green is nearer the limit. Point at a cell for its test, and click a failure for its message.</span></p>\n";
    html += &format!("<div class=\"wide\"><table class=\"matrix {class}\">\n");
    if spacing != Spacing::Crowded {
        html += &matrix_heading(&standings.tests);
    }
    for (solution, (row, name)) in standings.rows.iter().zip(short_names(standings)).enumerate() {
        html += &format!("<tr><th>{}</th>", text(&name));
        for (test, cell) in row.cells.iter().enumerate() {
            let shown =
                cell.as_ref().map(|cell| matrix_cell(standings, (solution, test), cell, spacing));
            html +=
                &format!("<td>{}</td>", shown.as_deref().unwrap_or("<span class=\"cell\"></span>"));
        }
        html += "</tr>\n";
    }
    html + "</table></div>\n"
}

fn matrix_heading(tests: &[String]) -> String {
    let folder = shared_folder(tests);
    let heading = |test: &String| {
        format!("<th title=\"{}\"><span>{}</span></th>", text(test), text(&test[folder.len()..]))
    };
    format!("<thead><tr><th></th>{}</tr></thead>\n", tests.iter().map(heading).collect::<String>())
}

/// The start that all the names have, up to a `/`.
fn shared_folder(names: &[String]) -> &str {
    let first = names.first().map_or("", String::as_str);
    let mut folders = first.rmatch_indices(['/', '\\']).map(|(at, _)| &first[..=at]);
    folders.find(|folder| names.iter().all(|name| name.starts_with(folder))).unwrap_or("")
}

fn matrix_cell(
    standings: &Standings,
    (solution, test): (usize, usize),
    cell: &Cell,
    spacing: Spacing,
) -> String {
    let attributes = format!(
        "class=\"cell {}\" title=\"{}\"",
        class_of(cell.outcome),
        describe(&standings.tests[test], cell)
    );
    let time =
        format!("{}{:.2}", if cell.was_cut_off { "&gt;" } else { "" }, cell.time.as_secs_f64());
    if cell.outcome == Outcome::Accepted {
        let share = cell.time.div_duration_f64(standings.timing.limit).min(1.0);
        let shade = SHADES.0 + (SHADES.1 - SHADES.0) * share.sqrt();
        let label = if spacing == Spacing::Roomy { &time } else { "" };
        return format!("<span {attributes} style=\"--shade:{shade:.0}%\">{label}</span>");
    }
    // A letter tells the verdicts apart where colours do not.
    let letter = cell.outcome.name()[..1].to_ascii_uppercase();
    let label = match spacing {
        Spacing::Roomy => format!("{letter} {time}"),
        Spacing::Dense => letter,
        Spacing::Crowded => String::new(),
    };
    format!("<a {attributes} href=\"#run-{solution}-{test}\">{label}</a>")
}

fn failures(standings: &Standings) -> String {
    let rows = standings.rows.iter().zip(short_names(standings)).enumerate();
    let html: String =
        rows.map(|(solution, (row, name))| failures_of(standings, solution, row, &name)).collect();
    if html.is_empty() { html } else { format!("<h2>Failures</h2>\n{html}") }
}

fn failures_of(standings: &Standings, solution: usize, row: &Row, name: &str) -> String {
    let mut items = Vec::new();
    for (test, cell) in row.cells.iter().enumerate() {
        if let Some(cell) = cell.as_ref().filter(|cell| cell.outcome != Outcome::Accepted) {
            let heading = describe(&standings.tests[test], cell);
            let details = preformatted(&cell.details);
            items.push(format!(
                "<div id=\"run-{solution}-{test}\"><p>{heading}</p>\n{details}</div>\n"
            ));
        }
    }
    if items.is_empty() {
        return String::new();
    }
    format!(
        "<details{}><summary>{} fails {}</summary>\n<div class=\"failures\">\n{}</div></details>\n",
        if row.is_as_expected() { "" } else { " open" },
        text(name),
        counted(items.len() as u64, "test"),
        items.concat()
    )
}
