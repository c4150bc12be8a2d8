//! An SVG picture in the making. Whatever text goes in stays text.

use std::fmt::Display;

/// Generous widths of a character, in a heading and in other text.
const HEADING_CHAR: f64 = 11.5;
pub const TEXT_CHAR: f64 = 7.4;

#[derive(Default)]
pub struct Canvas {
    body: String,
}

impl Canvas {
    pub fn heading_width(heading: &str) -> f64 {
        heading.chars().count() as f64 * HEADING_CHAR
    }

    pub fn text_width(text: &str) -> f64 {
        text.chars().count() as f64 * TEXT_CHAR
    }

    /// Adds markup, which must hold no text of the user's.
    pub fn add(&mut self, markup: impl Display) {
        self.body += &format!("{markup}\n");
    }

    pub fn text(&mut self, x: f64, y: f64, attributes: &str, text: &str) {
        let gap = if attributes.is_empty() { "" } else { " " };
        self.add(format!(r#"<text x="{x}" y="{y}"{gap}{attributes}>{}</text>"#, escape_xml(text)));
    }

    pub fn finish(self, title: &str, width: f64, height: f64) -> String {
        let title = escape_xml(title);
        let body = self.body;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" fill="#141414">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
        )
    }
}

/// Text as XML character data, all in ASCII.
pub fn escape_xml(text: &str) -> String {
    let escape = |character: char| match character {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '"' => "&quot;".into(),
        ' '..='~' => character.to_string(),
        '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => " ".into(),
        _ => format!("&#{};", u32::from(character)),
    };
    text.chars().map(escape).collect()
}
