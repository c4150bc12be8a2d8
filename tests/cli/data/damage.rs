//! Files that are damaged, or that change while they are read, never give a result in silence.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};

use zip::CompressionMethod;

use super::packing::*;
use crate::support::*;

const FLIPS_PER_CALL: usize = 12;
/// With other first bytes, a file is not compressed at all.
const SIGNATURE_BYTES: usize = 4;

/// SplitMix64.
struct Seeded(u64);

impl Seeded {
    fn with_a_bit_flipped(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut word = self.0;
        word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        let bit = ((word ^ (word >> 31)) % ((bytes.len() - SIGNATURE_BYTES) as u64 * 8)) as usize;
        let mut flipped = bytes.to_vec();
        flipped[SIGNATURE_BYTES + bit / 8] ^= 1 << (bit % 8);
        flipped
    }
}

/// With no compression, most flips give text that still reads well.
fn stored_gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// By the libraries alone. `None` if they see damage.
fn unpacked(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    let is_gzip = flate2::read::GzDecoder::new(bytes).read_to_end(&mut text).is_ok();
    if is_gzip { Some(text) } else { zstd::decode_all(bytes).ok() }
}

#[test]
fn a_flipped_bit_in_gzip_or_zstd_fails_every_command_unless_the_text_is_intact() {
    let desk = Desk::new();
    desk.compile("yes", SAYS_YES).put("x.ans", "YES");
    let text = lines(SOLVABLE).into_bytes();
    let mut seeded = Seeded(1);
    for packed in [stored_gzip(&text), zstd_with_checksum(&text)] {
        for call in [
            "solve puzzle x.in",
            "extract puzzle x.in",
            "extract puzzle x.in --case 1",
            "extract cases:line x.in --case 1",
            "validate puzzle x.in --loose",
            "explain puzzle x.in",
            "profile puzzle x.in",
            "check puzzle x.in x.ans",
            "answers puzzle x.in --check",
            "answers tokens x.in --check --reference ./yes",
            "test puzzle x.in -- ./yes",
            "test tokens x.in -- ./yes",
            "run tokens x.in -- ./yes",
            "export tokens new --to pairs --data x.in",
        ] {
            desk.put_bytes("x.in", &packed).run(call).exits(0);
            for _ in 0..FLIPS_PER_CALL {
                let _ = fs::remove_dir_all(desk.path("new"));
                let damaged = seeded.with_a_bit_flipped(&packed);
                let is_intact = unpacked(&damaged).as_ref() == Some(&text);
                let fault = if call.starts_with("check") { 3 } else { 1 };
                let ran = desk.put_bytes("x.in", &damaged).run(call);
                assert_eq!(
                    ran.code,
                    if is_intact { 0 } else { fault },
                    "{call} on {damaged:?}: {ran:?}"
                );
            }
        }
    }
}

#[test]
fn damage_far_past_what_was_needed_is_an_error() {
    let cases = lines("2 3/1 2 3/4 0 5").repeat(100_000);
    let text = format!("{cases}0 0\n");
    let mut changed_case = stored_gzip(text.as_bytes());
    let tiles = changed_case.windows(5).position(|bytes| bytes == b"1 2 3").unwrap();
    changed_case.swap(tiles, tiles + 2);
    on_bytes("extract puzzle --case 1", changed_case).exits(1).says("gzip data is damaged");

    let mut false_terminator = stored_gzip(text.as_bytes());
    let header = false_terminator.windows(5).position(|bytes| bytes == b"5\n2 3").unwrap();
    false_terminator[header + 2..][..3].copy_from_slice(b"0 0");
    on_bytes("solve puzzle", false_terminator).exits(1).says("gzip data is damaged");
}

/// What a call printed, without its timings, and what it exported.
fn result_of(desk: &Desk, call: &str) -> Option<Vec<String>> {
    let ran = desk.run(call);
    if ran.code != 0 {
        ran.exits(1);
        return None;
    }
    let first_words = |line: &str| line.split_whitespace().take(2).collect();
    let mut result: Vec<String> = ran.stdout.lines().map(first_words).collect();
    if desk.path("new").exists() {
        result.extend(desk.list("new").iter().map(|name| desk.read(&format!("new/{name}"))));
        fs::remove_dir_all(desk.path("new")).unwrap();
    }
    Some(result)
}

#[test]
fn a_flipped_bit_in_an_archive_never_changes_a_result() {
    let desk = Desk::new();
    desk.compile("yes", SAYS_YES);
    let files =
        [("1.in", SOLVABLE), ("1.out", "YES"), ("2.in", "3 2/1 2/3 4/5 0/0 0"), ("2.out", "YES")];
    let mut seeded = Seeded(2);
    for (name, packed, flips) in [
        ("d.zip", zip_with(&files, CompressionMethod::Stored), 3 * FLIPS_PER_CALL),
        ("d.zip", zip_of(&files), FLIPS_PER_CALL),
        ("d.tar.gz", gzip(&tar_of(&files)), FLIPS_PER_CALL),
        ("d.tar.zst", zstd_with_checksum(&tar_of(&files)), FLIPS_PER_CALL),
    ] {
        for call in [
            format!("validate puzzle {name}"),
            format!("answers puzzle {name} --check"),
            format!("test tokens {name} -- ./yes"),
            format!("export tokens new --to pairs --data {name}"),
        ] {
            let clean = result_of(desk.put_bytes(name, &packed), &call).unwrap();
            let mut refused = 0;
            for _ in 0..flips {
                let damaged = seeded.with_a_bit_flipped(&packed);
                match result_of(desk.put_bytes(name, &damaged), &call) {
                    Some(result) => assert_eq!(result, clean, "{call} on {damaged:?}"),
                    None => refused += 1,
                }
            }
            assert!(refused > 0, "no flip reached the data for {call}");
        }
    }
}

#[test]
fn unusual_but_sound_compression_is_read() {
    let text = lines(PUZZLE).into_bytes();
    let padded = [gzip(&text), vec![0; 5000]].concat();
    on_bytes("solve puzzle", &padded).exits(0).prints("YES/NO").silently();
    on_bytes("solve puzzle", [padded, gzip(b"")].concat()).exits(1).says("run of zeros");
    for magic in 0x50..=0x5f {
        let skippable = [magic, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, b'h', b'i'];
        let bytes = [&skippable[..], &zstd_with_checksum(&text)].concat();
        Desk::new().pipe("solve puzzle", bytes).exits(0).prints("YES/NO");
    }
}

#[test]
fn a_zstd_window_over_the_limit_is_named() {
    // A frame that asks for 2 GiB, with one empty block.
    let frame = [0x28, 0xb5, 0x2f, 0xfd, 0, 21 << 3, 1, 0, 0];
    on_bytes("solve puzzle", frame).exits(1).says("a window of over 128 MiB");
}

/// Appends to the input once its first bytes have been read. The command may have ended by then.
fn run_while_growing(desk: &Desk, arguments: &[&str], text: &str) -> Ran {
    let mut input = File::open(desk.put_bytes("x.in", text).path("x.in")).unwrap();
    let mut appender = File::options().append(true).open(desk.path("x.in")).unwrap();
    let child = desk.command(arguments).stdin(input.try_clone().unwrap()).spawn().unwrap();
    eventually(|| input.stream_position().unwrap() > 0);
    appender.write_all(b"\n").unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_file_that_grows_gets_a_warning_or_fails_validation() {
    let desk = Desk::new();
    let text = lines("2 3/1 2 3/4 0 5").repeat(500_000) + "0 0\n";
    let format = "cases until 0 0: r c; a[r][c]";
    for (arguments, code, remark) in [
        (&["solve", "puzzle", "-o", "out"][..], 0, "warning: the file grew"),
        (&["extract", format, "-o", "out"], 0, "warning: the file grew"),
        (&["validate", "puzzle"], 1, "error: the file grew"),
        (&["validate", "puzzle", "--loose"], 1, "error: the file grew"),
        (&["validate", format], 1, "error: the file grew"),
        (&["validate", format, "--loose"], 1, "error: the file grew"),
    ] {
        eventually(|| {
            let ran = run_while_growing(&desk, arguments, &text);
            let was_in_time = ran.stderr.contains("grew");
            if was_in_time {
                ran.exits(code).says(remark);
            }
            was_in_time
        });
    }
}
