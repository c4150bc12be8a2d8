use tar::EntryType;

use super::packing::*;
use crate::support::*;

const GOOD: &Files = &[
    ("data/10.in", SOLVABLE),
    ("data/10.out", "YES"),
    ("./data/2.out", "YES"),
    ("./data/2.in", SOLVABLE),
    ("in/3.txt", SOLVABLE),
    ("out/3.txt", "YES"),
    ("__MACOSX/data/._2.in", "junk"),
    ("data/invalid_input/1.in", "junk"),
    ("README.md", "notes"),
];

/// Runs a call, and spells the paths in what it printed as Unix does.
fn run_with_slashes(desk: &Desk, call: &str) -> Ran {
    let ran = desk.run(call);
    let respell = |text: String| text.replace(std::path::MAIN_SEPARATOR, "/");
    Ran { code: ran.code, stdout: respell(ran.stdout), stderr: respell(ran.stderr) }
}

#[test]
fn an_archive_counts_as_a_folder() {
    let desk = Desk::new();
    desk.compile("yes", SAYS_YES);
    for (name, bytes) in all_archives(GOOD) {
        desk.put_bytes(name, bytes);
        let report = ["data/2.in", "data/10.in", "in/3.txt"]
            .map(|input| format!("{name}/{input}: valid, 1 case\n"));
        let ran = run_with_slashes(&desk, &format!("validate puzzle {name} -q"));
        assert_eq!(ran.exits(0).silently().stdout, report.concat());
        desk.run(&format!("answers puzzle {name} --check")).exits(0).says("3 kept");
        desk.run(&format!("test puzzle {name} -- ./yes")).exits(0).says("passed 3 of 3");
        desk.run(&format!("test tokens {name} -- ./yes")).exits(0).says("passed 3 of 3");
        desk.run(&format!("export puzzle {name}.out --to pairs --data {name}")).exits(0);
        assert_eq!(desk.read(&format!("{name}.out/3.in")), lines(SOLVABLE));
    }
    desk.put_bytes("download", zip_of(GOOD)).run("validate puzzle download").exits(0);
    desk.put_bytes("x.in", zip_of(GOOD)).run("validate puzzle x.in").exits(1).says("a zip archive");
}

#[test]
fn faults_inside_are_found_and_nothing_is_written() {
    let files =
        [("1.in", SOLVABLE), ("1.out", "NO"), ("2.in", SOLVABLE), ("3.in", "2 x"), ("4.out", "NO")];
    for (name, bytes) in all_archives(&files) {
        let desk = Desk::new();
        desk.put_bytes(name, &bytes);
        run_with_slashes(&desk, &format!("validate puzzle {name}"))
            .exits(1)
            .says(&format!("{name}/3.in:1:3"));
        run_with_slashes(&desk, &format!("answers puzzle {name} --check"))
            .exits(1)
            .shows(&format!("wrong    {name}/1.out"))
            .shows(&format!("missing  {name}/2.out"))
            .says(&format!("warning: {name}/4.out"));
        for call in ["answers", "answers --force", "validate --fix"] {
            desk.run(&format!("{call} puzzle {name}"))
                .exits(2)
                .says("does not write into archives");
        }
        assert_eq!(desk.list(""), [name]);
        assert!(std::fs::read(desk.path(name)).unwrap() == bytes);
    }
}

#[test]
fn a_name_inside_decides_nothing_on_disk() {
    let files = [
        ("../up.in", SOLVABLE),
        ("/root.in", UNSOLVABLE),
        ("a\\..\\..\\back.in", "3 3/1 2 3/4 5 6/7 8 0/0 0"),
    ];
    for (name, bytes) in all_archives(&files) {
        let desk = Desk::new();
        desk.put_bytes(&format!("a/b/{name}"), bytes);
        desk.run(&format!("export puzzle a/b/new --to pairs --data a/b/{name}")).exits(0);
        assert_eq!(desk.list("a/b/new"), ["1.in", "1.out", "2.in", "2.out", "3.in", "3.out"]);
        assert_eq!(
            [desk.list(""), desk.list("a"), desk.list("a/b")].concat(),
            ["a", "b", name, "new"]
        );
    }
}

#[test]
fn names_that_are_not_utf8_still_pair() {
    // Two in GBK, one of them with a backslash as its second byte, and two in no known encoding.
    let stems: [&[u8]; 4] = [b"\xb2\xe2\xca\xd4", b"\xb2\xe2\x81\\", b"abc\xff", b"abc\xfe"];
    let cases = [(SOLVABLE, "YES"), (UNSOLVABLE, "NO")].into_iter().cycle();
    let mut entries = Vec::new();
    let mut names = Vec::new();
    for (index, (stem, (input, answer))) in stems.iter().zip(cases).enumerate() {
        entries.push(tar_entry(&[stem, &b".in"[..]].concat(), input));
        entries.push(tar_entry(&[stem, &b".out"[..]].concat(), answer));
        names.extend([(format!("###{index}.in"), input), (format!("###{index}.out"), answer)]);
    }
    let files: Vec<_> = names.iter().map(|(name, text)| (name.as_str(), *text)).collect();
    let mut zip = zip_of(&files);
    for at in 0..zip.len() - 4 {
        if let [b'#', b'#', b'#', digit @ b'0'..=b'3'] = zip[at..at + 4] {
            zip[at..at + 4].copy_from_slice(stems[usize::from(digit - b'0')]);
        }
    }
    for (name, bytes) in [("d.tar", tar_of_entries(&entries)), ("d.zip", zip)] {
        let desk = Desk::new();
        let ran = run_with_slashes(
            desk.put_bytes(name, bytes),
            &format!("answers puzzle {name} --check"),
        );
        ran.exits(0).says("4 inputs: 4 kept").shows(&format!("{name}/测试.out"));
    }
}

#[test]
fn links_are_followed_inside_the_archive_only() {
    let desk = Desk::new();
    let link = |name: &str, kind, target| tar_header(name.as_bytes(), kind, 0, target);
    let tar = tar_of_entries(&[
        tar_entry(b"a/1.in", SOLVABLE),
        link("b/2.in", EntryType::Symlink, "../a/1.in"),
        link("b/3.in", EntryType::Link, "a/1.in"),
        link("b/4.in", EntryType::Symlink, "../../outside.in"),
        link("b/5.in", EntryType::Symlink, "5.in"),
    ]);
    desk.put("outside.in", SOLVABLE).put_bytes("d.tar", tar);
    let ran = run_with_slashes(&desk, "validate puzzle d.tar");
    ran.exits(1).shows("b/2.in: valid").shows("b/3.in: valid").says("5 files, 2 bad");
    ran.says("d.tar/b/4.in: it is a link to no file in the archive");
}

fn zip_changed(change: impl Fn(&mut [u8], usize)) -> Vec<u8> {
    let mut zip = zip_of(&[("1.in", SOLVABLE), ("1.out", "YES")]);
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    change(&mut zip, directory);
    zip
}

#[test]
fn a_bad_archive_gets_a_clear_error() {
    let zip = zip_of(GOOD);
    let tar = tar_of(GOOD);
    let encrypted = zip_changed(|zip, directory| {
        zip[6] |= 1;
        zip[directory + 8] |= 1;
    });
    let understated = zip_changed(|zip, directory| zip[directory + 24] = 1);
    let huge = tar_header(b"1.in", EntryType::Regular, 17 << 30, "");
    let mut long_name = tar_header(b"././@LongLink", EntryType::GNULongName, 1 << 40, "");
    long_name.resize(9 << 20, b'a');
    for (name, bytes, cause) in [
        ("d.zip", zip[..zip.len() / 2].into(), "zip archive is damaged"),
        ("d.zip", b"no archive".into(), "zip archive is damaged"),
        ("d.zip", encrypted, "encrypted"),
        ("d.zip", understated, "zip archive is damaged"),
        ("d.zip", zip_of(&[("1.in", SOLVABLE), ("./1.in", "x")]), "the same name"),
        ("d.zip", zip_of(&[(&"a".repeat(2000), "")]), "limit of 1,024 bytes"),
        ("d.zip", zip_of(&[]), "holds no input"),
        ("d.tar", tar[..520].into(), "tar archive is damaged"),
        ("d.tar", tar[..2048].into(), "its end is missing"),
        ("d.tar.gz", gzip(&tar)[..100].into(), "gzip data is damaged"),
        ("d.tar.gz", gzip(&huge), "limit of 16 GiB"),
        ("d.tar.zst", zstd_with_checksum(&long_name), "limit of 8 MiB"),
    ] {
        let desk = Desk::new();
        desk.put_bytes(name, bytes);
        for call in
            ["validate puzzle", "answers puzzle --check", "export puzzle new --to pairs --data"]
        {
            desk.run(&format!("{call} {name}")).exits(1).says(name).says(cause);
        }
        assert_eq!(desk.list(""), [name]);
    }
}

#[test]
fn an_archive_as_one_input_is_named() {
    for (name, bytes) in all_archives(GOOD) {
        let kind = if name == "d.zip" { "found a zip archive" } else { "found a tar archive" };
        on_bytes("solve puzzle", bytes).exits(1).says(kind);
    }
}

#[test]
fn a_link_may_lead_through_a_linked_folder() {
    let link = |name: &str, target| tar_header(name.as_bytes(), EntryType::Symlink, 0, target);
    let tar = tar_of_entries(&[
        tar_entry(b"store/deep/text", SOLVABLE),
        tar_entry(b"store/other", SOLVABLE),
        link("short", "store/deep"),
        link("data/1.in", "../short/text"),
        link("data/2.in", "../short/../other"),
    ]);
    Desk::new()
        .put_bytes("d.tar", tar)
        .run("validate puzzle d.tar")
        .exits(0)
        .says("2 files, 0 bad");
}

#[test]
fn a_pax_sparse_file_is_refused_for_what_it_is() {
    let fields = "22 GNU.sparse.major=1\n24 GNU.sparse.name=1.in\n";
    let mut header = tar_header(b"PaxHeaders/1.in", EntryType::XHeader, fields.len() as u64, "");
    header.extend(fields.bytes());
    header.resize(1024, 0);
    let block_map = tar_entry(b"GNUSparseFile.0/1.in", "1/0/4");
    let tar = tar_of_entries(&[header, block_map, tar_entry(b"2.in", SOLVABLE)]);
    let desk = Desk::new();
    let ran = run_with_slashes(desk.put_bytes("d.tar", tar), "validate puzzle d.tar");
    ran.exits(1).says("d.tar/1.in: it is stored as a sparse file").shows("2.in: valid");
}

#[test]
fn a_zip_may_keep_its_names_in_the_unicode_path_field() {
    use std::io::Write;

    /// The writer refuses the field's true number, so this stands in for it.
    const STAND_IN: u16 = 0xbeef;
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let files = [("甲.in", SOLVABLE), ("乙.in", UNSOLVABLE), ("甲.out", "YES"), ("乙.out", "NO")];
    for (index, (name, text)) in files.into_iter().enumerate() {
        // In the header, each name's first character is lost.
        let ending = name.split_once('.').unwrap().1;
        let mut checksum = flate2::Crc::new();
        checksum.update(format!("???.{ending}").as_bytes());
        let field = [&[1][..], &checksum.sum().to_le_bytes(), name.as_bytes()].concat();
        let mut options = zip::write::FullFileOptions::default();
        options.add_extra_field(STAND_IN, field, false).unwrap();
        zip.start_file(format!("##{index}.{ending}"), options).unwrap();
        zip.write_all(lines(text).as_bytes()).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    for at in 0..bytes.len() - 4 {
        match bytes[at..at + 4] {
            [b'#', b'#', b'0'..=b'3', b'.'] => bytes[at..at + 3].copy_from_slice(b"???"),
            [0xef, 0xbe, _, 0] => bytes[at..at + 2].copy_from_slice(&[0x75, 0x70]),
            _ => {}
        }
    }
    let desk = Desk::new();
    let ran = desk.put_bytes("d.zip", bytes).run("answers puzzle d.zip --check");
    ran.exits(0).says("2 inputs: 2 kept").shows("乙.out");
}
