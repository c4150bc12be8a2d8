//! What a stream holds, known by its first bytes.

use std::io;

use super::peekable::Lookahead;

/// Where a tar header names its own format.
const TAR_MAGIC_AT: usize = 257;
const TAR_MAGICS: [&[u8]; 2] = [b"ustar\0", b"ustar "];
const TAR_MAGIC_END: usize = TAR_MAGIC_AT + TAR_MAGICS[0].len();

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signature {
    Gzip,
    Zstd,
    Utf8Bom,
    Utf16Bom,
    Utf32Bom,
    Zip,
    Tar,
    Xz,
    Bzip2,
    SevenZip,
}

struct Magic {
    bytes: &'static [u8],
    signature: Signature,
    /// A byte whose low four bits may be anything.
    varies_at: Option<usize>,
}

impl Magic {
    const fn exact(bytes: &'static [u8], signature: Signature) -> Self {
        Self { bytes, signature, varies_at: None }
    }

    /// Whether the two agree as far as both go.
    fn agrees_with(&self, start: &[u8]) -> bool {
        self.bytes.iter().zip(start).enumerate().all(|(index, (expected, found))| {
            expected == found || self.varies_at == Some(index) && expected >> 4 == found >> 4
        })
    }
}

/// Where one starts with another, the longer comes first.
const MAGICS: [Magic; 14] = [
    Magic::exact(b"\x1f\x8b", Signature::Gzip),
    Magic::exact(b"\x28\xb5\x2f\xfd", Signature::Zstd),
    // A skippable frame.
    Magic { varies_at: Some(0), ..Magic::exact(b"\x50\x2a\x4d\x18", Signature::Zstd) },
    Magic::exact(b"\xef\xbb\xbf", Signature::Utf8Bom),
    Magic::exact(b"\xff\xfe\0\0", Signature::Utf32Bom),
    Magic::exact(b"\0\0\xfe\xff", Signature::Utf32Bom),
    Magic::exact(b"\xff\xfe", Signature::Utf16Bom),
    Magic::exact(b"\xfe\xff", Signature::Utf16Bom),
    Magic::exact(b"PK\x03\x04", Signature::Zip),
    Magic::exact(b"PK\x05\x06", Signature::Zip),
    Magic::exact(b"\xfd7zXZ\0", Signature::Xz),
    // `BZh` alone could start a word, so the first block's mark, or the end's, must follow.
    Magic { varies_at: Some(3), ..Magic::exact(b"BZh91AY&SY", Signature::Bzip2) },
    Magic { varies_at: Some(3), ..Magic::exact(b"BZh9\x17rE8P\x90", Signature::Bzip2) },
    Magic::exact(b"7z\xbc\xaf\x27\x1c", Signature::SevenZip),
];

impl Signature {
    /// Consumes nothing, and waits for more bytes only while those so far could start a signature.
    pub fn of(stream: &mut Lookahead) -> io::Result<Option<Self>> {
        let is_undecided = |start: &[u8]| {
            MAGICS.iter().any(|magic| start.len() < magic.bytes.len() && magic.agrees_with(start))
        };
        let start = stream.peek(|start| !is_undecided(start))?;
        let is_whole = |magic: &&Magic| start.len() >= magic.bytes.len();
        if let Some(magic) = MAGICS.iter().filter(is_whole).find(|magic| magic.agrees_with(start)) {
            return Ok(Some(magic.signature));
        }
        // A tar header pads its fields with NULs, which text does not have.
        let start = stream.peek(|start| start.len() >= TAR_MAGIC_END || !start.contains(&0))?;
        let magic = start.get(TAR_MAGIC_AT..TAR_MAGIC_END).unwrap_or_default();
        Ok(TAR_MAGICS.contains(&magic).then_some(Self::Tar))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip data",
            Self::Zstd => "zstd data",
            Self::Utf8Bom => "a UTF-8 byte order mark (BOM)",
            Self::Utf16Bom => "UTF-16 text",
            Self::Utf32Bom => "UTF-32 text",
            Self::Zip => "a zip archive",
            Self::Tar => "a tar archive",
            Self::Xz => "xz data",
            Self::Bzip2 => "bzip2 data",
            Self::SevenZip => "a 7z archive",
        }
    }
}
