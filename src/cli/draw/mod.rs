//! Drawing an explanation.

pub mod svg;
pub mod terminal;

use crate::problems::figure::Tone;

type Rgb = [u8; 3];

/// Light yellow to dark red. Brightness alone orders it, so it reads without colour vision too.
const HEAT: [Rgb; 4] = [[255, 237, 160], [254, 178, 76], [227, 74, 51], [128, 0, 38]];

fn colour(tone: Tone) -> Rgb {
    match tone {
        Tone::Plain => [238, 240, 243],
        Tone::Solid => [45, 52, 64],
        Tone::Marked => [33, 102, 204],
        Tone::Heat(level) => {
            let position = level.clamp(0.0, 1.0) * (HEAT.len() - 1) as f32;
            let lower = (position as usize).min(HEAT.len() - 2);
            let blend = |from: u8, to: u8| {
                f32::from(from) + (f32::from(to) - f32::from(from)) * (position - lower as f32)
            };
            std::array::from_fn(|channel| {
                blend(HEAT[lower][channel], HEAT[lower + 1][channel]) as u8
            })
        }
    }
}

/// Black or white, whichever reads better on `background`.
fn ink([red, green, blue]: Rgb) -> Rgb {
    let brightness = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue);
    if brightness > 1350 { [20; 3] } else { [255; 3] }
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
