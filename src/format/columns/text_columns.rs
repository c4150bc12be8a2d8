//! Gathering texts: their lengths, their characters, and a copy where rules compare them.

use std::ops::Range;

use super::fields::{Fields, NO_FIELD};
use super::gather::{GatherScratch, Gathering, Places};
use super::walk::Role;
use super::{Accepted, require};
use crate::format::model::{Measure, SlotId};
use crate::simd::text::{AsciiSet, count_members, is_space, vectorised};

fn text_at<'t>(fields: &Fields<'t>, span: &Range<u32>) -> &'t [u8] {
    &fields.text[span.start as usize..span.end as usize]
}

/// The first `len` bytes of `text`, which has eight or more, and a bit that shows where they end. Zero
/// if they are too many for that.
#[inline(always)]
fn key_of(text: &[u8], len: usize) -> u64 {
    match text.first_chunk() {
        Some(&bytes) if len < 8 => {
            u64::from_le_bytes(bytes) & !(u64::MAX << (8 * len)) | 1 << (8 * len)
        }
        _ => 0,
    }
}

impl Gathering<'_> {
    pub fn texts(&mut self, id: SlotId, places: Places) -> Accepted {
        let model = self.model;
        self.find_spans(places)?;
        let mut sets = model.measures_of(id).filter_map(|(_, measure)| match measure {
            Measure::OnlyChars(set) => Some(set.token_bytes),
            _ => None,
        });
        let mut expected = sets.next().unwrap_or(AsciiSet::VISIBLE);
        if places.segment.role == Role::Line
            && model.measures_of(id).all(|(_, measure)| *measure == Measure::Length)
        {
            expected = AsciiSet::of(b' '..=b'~');
        }
        self.find_unusual(id, &expected, places.segment.role)?;

        for (slot, measure) in model.measures_of(id).filter(|&(slot, _)| self.is_needed[slot]) {
            self.measure(measure, &expected);
            self.store(slot, places.visits);
        }
        if self.is_needed[id] && !model.slots[id].kind.is_number() {
            let texts = self.scratch.spans.iter().map(|span| text_at(&self.fields, span));
            self.scratch.values.clear();
            self.scratch.values.extend(texts.map(|text| self.columns.texts.keep(text)));
            self.store(id, places.visits);
        }
        Ok(())
    }

    pub fn find_spans(&mut self, places: Places) -> Accepted {
        let fields = self.fields;
        let role = places.segment.role;
        let spans = &mut self.scratch.spans;
        spans.resize(places.fields().len(), 0..0);
        for (place, field) in spans.iter_mut().zip(places.fields()) {
            let mut span = 0..0;
            if field != NO_FIELD as usize {
                span = fields.span(field);
                if role == Role::Line {
                    span.end += memchr::memchr(b'\n', &fields.text[span.end..]).unwrap_or(0);
                } else {
                    require(!span.is_empty())?;
                }
            }
            *place = span.start as u32..span.end as u32;
        }
        Ok(())
    }

    fn find_unusual(&mut self, id: SlotId, expected: &AsciiSet, role: Role) -> Accepted {
        let GatherScratch { values: counts, spans, unusual, .. } = self.scratch;
        unusual.clear();
        count_members(self.columns.kernel, self.fields.text, spans, expected, counts);
        let others_in =
            |(span, count): (&Range<u32>, &i64)| i64::from(span.end - span.start) - count;
        let others = vectorised(
            self.columns.kernel,
            #[inline(always)]
            || spans.iter().zip(&*counts).map(others_in).sum::<i64>(),
        );
        if others == 0 {
            return Ok(());
        }
        unusual.extend(
            (0..spans.len()).filter(|&index| others_in((&spans[index], &counts[index])) > 0),
        );
        // Only a space and an LF end a field of the strict layout, but more ends a token or a line.
        let would_end_it =
            |&byte: &u8| if role == Role::Line { byte == b'\r' } else { is_space(byte) };
        for text in unusual.iter().map(|&index| text_at(&self.fields, &spans[index])) {
            let is_clean = || {
                !text.iter().any(would_end_it)
                    && self.model.first_stray_character(id, text).is_none()
            };
            require(!self.fields.is_strict || is_clean())?;
        }
        Ok(())
    }

    /// Puts each text's measure in the scratch values.
    fn measure(&mut self, measure: &Measure, expected: &AsciiSet) {
        let GatherScratch { values, spans, unusual, .. } = self.scratch;
        let kernel = self.columns.kernel;
        let fields = &self.fields;
        let lengths = spans.iter().map(|span| i64::from(span.end - span.start));
        values.clear();
        match measure {
            Measure::Length => vectorised(
                kernel,
                #[inline(always)]
                || values.extend(lengths),
            ),
            Measure::CountOf(set) => {
                count_members(kernel, fields.text, spans, &set.token_bytes, values)
            }
            Measure::OnlyChars(set) if set.token_bytes == *expected => {
                values.resize(spans.len(), 1)
            }
            Measure::OnlyChars(set) => {
                count_members(kernel, fields.text, spans, &set.token_bytes, values);
                values
                    .iter_mut()
                    .zip(lengths)
                    .for_each(|(count, len)| *count = i64::from(*count == len));
            }
            Measure::OneOf(words) => {
                let keys: Vec<u64> = words
                    .iter()
                    .map(|word| key_of(&[word.as_bytes(), &[0; 8]].concat(), word.len()))
                    .collect();
                values.extend(spans.iter().map(|span| {
                    match key_of(&fields.text[span.start as usize..], span.len()) {
                        0 => measure.of(text_at(fields, span)) as i64,
                        key => keys.iter().map(|&word| i64::from(word == key)).fold(0, i64::max),
                    }
                }));
            }
        }
        for &index in &*unusual {
            values[index] = measure.of(text_at(fields, &spans[index])) as i64;
        }
    }
}
