//! A few of the lines that a step read, to stand for them all.

use super::count::Field;
use super::data::Data;
use super::walk::Span;
use crate::infer::sample::{Look, Sample};

/// One line, with the earlier lines that it may depend on.
#[derive(Clone, Copy)]
pub struct Probe<'p> {
    sample: &'p Sample,
    pub span: &'p Span,
    pub line: usize,
}

impl<'p> Probe<'p> {
    pub fn first_of(data: &Data<'p>, span: &'p Span) -> Self {
        Self { sample: data.samples[span.sample], span, line: span.lines.start }
    }

    pub fn width(&self) -> usize {
        self.sample.width(self.line)
    }

    pub fn tokens(&self) -> impl DoubleEndedIterator<Item = &'p [u8]> + use<'p> {
        self.sample.tokens(self.line)
    }

    pub fn look(&self) -> Look {
        self.sample.look(self.line)
    }

    pub fn count_at(&self, column: usize) -> Option<i64> {
        self.sample.count_at(self.line, column)
    }

    /// A field of an earlier line.
    pub fn value(&self, field: Field) -> Option<i64> {
        self.sample.count_at(self.span.context[field.step()] as usize, field.column())
    }
}

/// About `limit` lines, in order. They have more than one width if the spans do.
pub fn probes<'p>(data: &Data<'p>, spans: &[&'p Span], limit: usize) -> Vec<Probe<'p>> {
    let first_width = Probe::first_of(data, spans[0]).width();
    let is_uniform = |span: &Span| {
        let sample = data.samples[span.sample];
        sample.have_one_width(span.lines.clone()) && sample.width(span.lines.start) == first_width
    };
    let first_odd = spans.iter().position(|span| !is_uniform(span));
    let stride = spans.len().div_ceil(limit);
    let lines_each = (limit / spans.len()).max(2);
    let mut probes = Vec::new();
    for (index, span) in spans.iter().enumerate() {
        if index % stride != 0 && Some(index) != first_odd {
            continue;
        }
        let first = Probe::first_of(data, span);
        let later = first.sample.kept(span.lines.start + 1..span.lines.end).take(lines_each - 1);
        probes.push(first);
        probes.extend(later.map(|line| Probe { line, ..first }));
        let last = probes[probes.len() - 1].line;
        if last + 1 < span.lines.end {
            let line = first.sample.next_change(last).min(span.lines.end - 1);
            probes.push(Probe { line, ..first });
            // A list that runs on into something else shows that at its end.
            probes.extend(
                (line + 1 < span.lines.end).then(|| Probe { line: span.lines.end - 1, ..first }),
            );
        }
    }
    data.charge(spans.len() + probes.len());
    probes
}
