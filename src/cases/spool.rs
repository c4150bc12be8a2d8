//! Cases kept in temporary files. Memory holds only a few numbers for each batch of them.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::base::{push_unsigned, take_unsigned};
use crate::engine::CaseTexts;
use crate::os::file::read_exact_at;
use crate::os::temporary::anonymous_file;

/// A file is freed only as a whole, so a long input is kept in several.
const FILE_BYTES: u64 = 128 << 20;
const COPY_BYTES: u64 = 128 << 10;
/// A batch weighs at least this, which bounds the number of batches as well as their bytes.
const MIN_BATCH_WEIGHT: u64 = 4 << 10;

#[derive(Default)]
pub struct Spool {
    batches: Mutex<VecDeque<StoredBatch>>,
    /// Keeps everything in one file, when nothing will be freed.
    is_one_file: bool,
}

/// The text of some cases, followed by their index.
#[derive(Clone)]
struct StoredBatch {
    cases: Range<u64>,
    /// Locked, because on Windows a read moves the position that writes use.
    file: Arc<Mutex<File>>,
    text: Range<u64>,
    /// Each case's length and, if cases state their numbers, where it does so.
    index: Range<u64>,
    has_own_numbers: bool,
    /// Its share of the weight of all batches, in bytes.
    weight: Range<u64>,
}

impl Spool {
    pub fn keeping_all() -> Self {
        Self { is_one_file: true, ..Self::default() }
    }

    /// Only one thread may append.
    pub fn append(&self, cases: &CaseTexts) -> io::Result<()> {
        let last = self.batches.lock().back().cloned();
        let weight_before = last.as_ref().map_or(0, |last| last.weight.end);
        let (file, start) = match last {
            Some(last) if self.is_one_file || last.index.end < FILE_BYTES => {
                (last.file, last.index.end)
            }
            _ => (Arc::new(Mutex::new(anonymous_file()?)), 0),
        };
        let text = cases.text_of(0..cases.len());
        let index = encode_index(cases);
        let mut writer = file.lock();
        writer.seek(SeekFrom::Start(start))?;
        writer.write_all(text)?;
        writer.write_all(&index)?;
        drop(writer);
        let text_end = start + text.len() as u64;
        self.batches.lock().push_back(StoredBatch {
            cases: cases.first_case..cases.first_case + cases.len() as u64,
            file,
            text: start..text_end,
            index: text_end..text_end + index.len() as u64,
            has_own_numbers: !cases.own_numbers.is_empty(),
            weight: weight_before..weight_before + MIN_BATCH_WEIGHT.max(text.len() as u64),
        });
        Ok(())
    }

    /// Roughly the bytes of all the cases before `case`.
    pub fn weight_before(&self, case: u64) -> u64 {
        let batches = self.batches.lock();
        let Some(batch) = batches.get(batches.partition_point(|batch| batch.cases.end <= case))
        else {
            return batches.back().map_or(0, |last| last.weight.end);
        };
        let share = case.saturating_sub(batch.cases.start) as f64 / len(&batch.cases) as f64;
        batch.weight.start + (share * len(&batch.weight) as f64) as u64
    }

    /// Frees the cases before `case`, as far as they are in batches of their own.
    pub fn free_before(&self, case: u64) {
        let mut batches = self.batches.lock();
        while batches.len() > 1 && batches[0].cases.end <= case {
            batches.pop_front();
        }
    }

    pub fn holds_all(&self) -> bool {
        self.batches.lock().front().is_none_or(|first| first.cases.start == 1)
    }

    /// Writes the text of `cases`, numbered afresh from `first_number`.
    pub fn write_cases(
        &self,
        cases: Range<u64>,
        first_number: u64,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        for batch in self.batches_of(&cases)? {
            let wanted = cases.start.max(batch.cases.start)..cases.end.min(batch.cases.end);
            if batch.has_own_numbers {
                let texts = batch.load(wanted.clone())?;
                texts.write_cases(
                    0..texts.len(),
                    wanted.start - cases.start + first_number,
                    output,
                )?;
            } else if wanted == batch.cases {
                batch.copy(batch.text.clone(), output)?;
            } else {
                batch.copy(batch.locate(wanted, |_, _| {})?, output)?;
            }
        }
        Ok(())
    }

    /// Writes all `count` cases, exactly as they came.
    pub fn write_all(&self, count: u64, output: &mut dyn Write) -> io::Result<()> {
        let batches = self.batches_of(&(1..count + 1))?;
        batches.iter().try_for_each(|batch| batch.copy(batch.text.clone(), output))
    }

    pub fn load_case(&self, case: u64) -> io::Result<CaseTexts> {
        let cases = case..case + 1;
        self.batches_of(&cases)?[0].load(cases)
    }

    fn batches_of(&self, cases: &Range<u64>) -> io::Result<Vec<StoredBatch>> {
        let batches = self.batches.lock();
        let first = batches.partition_point(|batch| batch.cases.end <= cases.start);
        let end = batches.partition_point(|batch| batch.cases.start < cases.end);
        let found: Vec<_> = batches.range(first..end.max(first)).cloned().collect();
        let has_first = found.first().is_some_and(|batch| batch.cases.start <= cases.start);
        let has_last = found.last().is_some_and(|batch| cases.end <= batch.cases.end);
        if cases.is_empty() || has_first && has_last {
            return Ok(found);
        }
        Err(io::Error::other("the cases are not kept"))
    }
}

impl StoredBatch {
    fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; len(&range) as usize];
        read_exact_at(&self.file.lock(), &mut bytes, range.start)?;
        Ok(bytes)
    }

    fn copy(&self, range: Range<u64>, output: &mut dyn Write) -> io::Result<()> {
        for start in range.clone().step_by(COPY_BYTES as usize) {
            output.write_all(&self.read(start..range.end.min(start + COPY_BYTES))?)?;
        }
        Ok(())
    }

    /// Where the text of `cases` is in the file. `each` gets every one's length and own number.
    fn locate(
        &self,
        cases: Range<u64>,
        mut each: impl FnMut(usize, Option<Range<usize>>),
    ) -> io::Result<Range<u64>> {
        let index = self.read(self.index.clone())?;
        let mut index = index.as_slice();
        let mut next_number = || take_unsigned(&mut index) as usize;
        let mut text = self.text.start..self.text.start;
        for case in self.cases.start..cases.end {
            let case_len = next_number();
            let own_number = self.has_own_numbers.then(|| next_number()..next_number());
            text.end += case_len as u64;
            if case < cases.start {
                text.start = text.end;
            } else {
                each(case_len, own_number);
            }
        }
        Ok(text)
    }

    fn load(&self, cases: Range<u64>) -> io::Result<CaseTexts> {
        let mut texts = CaseTexts { first_case: cases.start, ..CaseTexts::default() };
        let text = self.locate(cases, |case_len, own_number| {
            texts.ends.push(texts.ends.last().unwrap_or(&0) + case_len);
            texts.own_numbers.extend(own_number);
        })?;
        texts.text = self.read(text)?;
        Ok(texts)
    }
}

fn len(range: &Range<u64>) -> u64 {
    range.end - range.start
}

fn encode_index(cases: &CaseTexts) -> Vec<u8> {
    let mut index = Vec::with_capacity(cases.len());
    let mut start = 0;
    for (position, &end) in cases.ends.iter().enumerate() {
        push_unsigned(&mut index, (end - start) as u128);
        start = end;
        if let Some(own_number) = cases.own_numbers.get(position) {
            push_unsigned(&mut index, own_number.start as u128);
            push_unsigned(&mut index, own_number.end as u128);
        }
    }
    index
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Case `k` is its number, a space and `k` squared times `x`.
    fn text_of(case: u64, number: u64) -> String {
        format!("{number} {}\n", "x".repeat((case * case) as usize))
    }

    fn spool_of(batches: &[Range<u64>], has_own_numbers: bool) -> Spool {
        let spool = Spool::default();
        for batch in batches {
            let mut texts = CaseTexts { first_case: batch.start, ..CaseTexts::default() };
            for case in batch.clone() {
                texts.text.extend(text_of(case, case).bytes());
                texts.ends.push(texts.text.len());
                texts.own_numbers.extend(has_own_numbers.then(|| 0..case.to_string().len()));
            }
            spool.append(&texts).unwrap();
        }
        spool
    }

    #[test]
    fn any_range_comes_back_across_batches() {
        for has_own_numbers in [false, true] {
            let spool = spool_of(&[1..4, 4..5, 5..20], has_own_numbers);
            for start in 1..20 {
                for end in start..=20 {
                    let number = |case| if has_own_numbers { case - start + 1 } else { case };
                    let expected: String =
                        (start..end).map(|case| text_of(case, number(case))).collect();
                    let mut written = Vec::new();
                    spool.write_cases(start..end, 1, &mut written).unwrap();
                    assert_eq!(written, expected.as_bytes());
                }
            }
        }
    }

    #[test]
    fn freed_cases_are_an_error_rather_than_a_shorter_input() {
        let spool = spool_of(&[1..4, 4..9], false);
        spool.free_before(5);
        assert!(!spool.holds_all());
        assert!(spool.write_cases(3..6, 1, &mut Vec::new()).is_err());
        assert_eq!(spool.load_case(4).unwrap().text, text_of(4, 4).as_bytes());
    }
}
