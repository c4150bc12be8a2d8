//! What is peculiar to each judge: its flags, and how it is told a verdict.

use std::fmt::Write;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use crate::Verdict;
use crate::base::Failure;
use crate::cli::exit::Exit;
use crate::cli::report::{print, say};

/// Whether these words are nothing, or the one that CMS adds.
pub fn is_cms_task_type(words: &[PathBuf]) -> bool {
    match words {
        [] => true,
        [word] => matches!(word.to_str(), Some("batch" | "outputonly")),
        _ => false,
    }
}

/// CMS shows the contestant the first line, and its admins the marked ones. It drops all others.
pub fn tell_cms(verdict: Verdict, reason: &str, details: &[String]) -> Result<Exit, Failure> {
    if verdict == Verdict::Accepted {
        print("1.0")?;
        say("translate:success");
    } else {
        print("0.0")?;
        say("translate:wrong");
        tell_cms_admins(reason);
    }
    details.iter().flat_map(|detail| detail.lines()).for_each(tell_cms_admins);
    Ok(Exit::Done)
}

/// All ASCII, since CMS fails an evaluation whose message holds a character such as `°`.
fn tell_cms_admins(line: &str) {
    let mut message = String::from("ADMIN_MESSAGE: ");
    for character in line.chars() {
        match character {
            ' '..='~' => message.push(character),
            _ => message.extend(character.escape_unicode()),
        }
    }
    say(message);
}

/// Whether the text opens with a UTF-8 byte order mark. It is left as it was.
pub fn opens_with_mark(text: &mut Box<dyn Read + Send>) -> io::Result<bool> {
    const MARK: &[u8] = "\u{feff}".as_bytes();
    let mut start = Vec::new();
    text.by_ref().take(MARK.len() as u64).read_to_end(&mut start)?;
    let has_mark = start == MARK;
    let rest = std::mem::replace(text, Box::new(io::empty()));
    *text = Box::new(Cursor::new(start).chain(rest));
    Ok(has_mark)
}

/// All ASCII, so that the encoding that testlib declares is true of it.
pub fn appes_xml(outcome: &str, message: &str) -> String {
    let mut xml =
        format!(r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">"#);
    let _ = writeln!(xml, "{}</result>", crate::cli::draw::escape_xml(message));
    xml
}
