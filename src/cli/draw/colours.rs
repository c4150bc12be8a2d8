//! The colours of an explanation's tones.

use crate::builtin::figure::Tone;

pub type Rgb = [u8; 3];

/// Light yellow to dark red. Brightness alone orders it, so it reads without colour vision too.
const HEAT: [Rgb; 4] = [[255, 237, 160], [254, 178, 76], [227, 74, 51], [128, 0, 38]];

pub fn colour(tone: Tone) -> Rgb {
    match tone {
        Tone::Plain => [238, 240, 243],
        Tone::Solid => [45, 52, 64],
        Tone::Marked => [33, 102, 204],
        Tone::Heat(level) => heat(level),
    }
}

fn heat(level: f32) -> Rgb {
    let position = level.clamp(0.0, 1.0) * (HEAT.len() - 1) as f32;
    let lower = (position as usize).min(HEAT.len() - 2);
    let share = position - lower as f32;
    std::array::from_fn(|channel| {
        let from = f32::from(HEAT[lower][channel]);
        let to = f32::from(HEAT[lower + 1][channel]);
        (from + (to - from) * share) as u8
    })
}

/// Black or white, whichever reads better on `background`.
pub fn ink(background: Rgb) -> Rgb {
    let [red, green, blue] = background.map(u32::from);
    let brightness = 3 * red + 6 * green + blue;
    if brightness > 1350 { [20; 3] } else { [255; 3] }
}
