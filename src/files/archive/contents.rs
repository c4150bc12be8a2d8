//! The names in an archive, and the limits on what it may hold.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::member::Member;
use crate::base::grouped;
use crate::files::names::is_hidden;
use crate::files::real_paths::MAX_LINKS;
use crate::source::undecodable;

const MAX_ENTRIES: u64 = 200_000;
const MAX_UNPACKED_GIB: u64 = 16;
pub const MAX_NAME_BYTES: usize = 1024;

/// A path inside an archive, with `/` between its parts.
type InnerPath = String;

pub struct Contents {
    archive: PathBuf,
    files: BTreeMap<InnerPath, Member>,
    /// Each target is from the archive's root, and may hold `..` and further links.
    links: BTreeMap<InnerPath, InnerPath>,
    entries: u64,
    unpacked_bytes: u64,
}

/// What the target of a link is relative to.
#[derive(Clone, Copy, PartialEq)]
pub enum LinkBase {
    OwnFolder,
    ArchiveRoot,
}

impl Contents {
    pub(super) fn new(archive: &Path) -> Self {
        Self {
            archive: archive.into(),
            files: BTreeMap::new(),
            links: BTreeMap::new(),
            entries: 0,
            unpacked_bytes: 0,
        }
    }

    /// Counts an entry of any kind against the limits, before any of it is unpacked. Gives its
    /// path, unless it is hidden.
    pub(super) fn admit(&mut self, raw_name: &[u8], len: u64) -> io::Result<Option<InnerPath>> {
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            return Err(past_limit(&format!("{} entries", grouped(MAX_ENTRIES))));
        }
        if raw_name.len() > MAX_NAME_BYTES {
            return Err(past_limit(&format!("{} bytes in a name", grouped(MAX_NAME_BYTES as u64))));
        }
        self.count_bytes(len)?;
        let name = decode_name(raw_name);
        let parts: Vec<&str> = parts_of(&name).collect();
        let is_visible = parts.iter().all(|part| *part == ".." || !is_hidden(part.as_ref()));
        Ok((is_visible && !parts.is_empty()).then(|| parts.join("/")))
    }

    fn count_bytes(&mut self, len: u64) -> io::Result<()> {
        self.unpacked_bytes = self.unpacked_bytes.saturating_add(len);
        if self.unpacked_bytes > MAX_UNPACKED_GIB << 30 {
            return Err(past_limit(&format!("{MAX_UNPACKED_GIB} GiB when unpacked")));
        }
        Ok(())
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.links.contains_key(path)
    }

    /// A later entry replaces an earlier one of the same name, as when a tar file is unpacked.
    pub(super) fn add_file(&mut self, path: InnerPath, member: Member) {
        self.links.remove(&path);
        self.files.insert(path, member);
    }

    pub(super) fn add_link(&mut self, path: InnerPath, raw_target: &[u8], base: LinkBase) {
        let target = link_target(&path, raw_target, base);
        if base == LinkBase::ArchiveRoot {
            // A hard link means the file as it is now, whatever takes that name later.
            if let Some(member) = target.as_ref().and_then(|target| self.files.get(target)) {
                self.unpacked_bytes = self.unpacked_bytes.saturating_add(member.len());
                return self.add_file(path, member.clone());
            }
        }
        match target {
            Some(target) => {
                self.files.remove(&path);
                self.links.insert(path, target);
            }
            None => self.add_file(path, Member::BROKEN_LINK),
        }
    }

    /// Makes each link a file. Links are followed inside the archive only.
    pub(super) fn resolve_links(&mut self) -> io::Result<()> {
        let mut resolved = Vec::new();
        for path in self.links.keys() {
            let found = self.real_path(path).and_then(|real| self.files.get(&real));
            resolved.push((path.clone(), found.cloned().unwrap_or(Member::BROKEN_LINK)));
        }
        for (path, member) in resolved {
            self.count_bytes(member.len())?;
            self.files.insert(path, member);
        }
        // Hard links have been added to the count, but not yet held to the limit.
        self.count_bytes(0)
    }

    /// `path` with every link in it followed, to folders too. `None` if that leads out of the
    /// archive, or round in a circle.
    fn real_path(&self, path: &str) -> Option<InnerPath> {
        let mut real = InnerPath::new();
        let mut waiting: Vec<&str> = parts_of(path).rev().collect();
        let mut links_left = MAX_LINKS;
        while let Some(part) = waiting.pop() {
            if part == ".." {
                let has_parent = !real.is_empty();
                real.truncate(has_parent.then(|| real.rfind('/').unwrap_or(0))?);
                continue;
            }
            if !real.is_empty() {
                real.push('/');
            }
            real += part;
            if let Some(target) = self.links.get(&real) {
                links_left = links_left.checked_sub(1)?;
                waiting.extend(parts_of(target).rev());
                real.clear();
            }
        }
        Some(real)
    }

    /// Each file, under a path that starts with the archive's own. It is for showing and pairing.
    pub fn into_files(self) -> impl Iterator<Item = (PathBuf, Member)> {
        self.files.into_iter().map(move |(inner, member)| {
            let mut path = self.archive.clone().into_os_string();
            path.push("/");
            path.push(inner);
            (path.into(), member)
        })
    }
}

pub(super) fn past_limit(limit: &str) -> io::Error {
    undecodable(format!("the archive is past the limit of {limit}: unpack it and name the folder"))
}

/// Chinese Windows writes names in GBK. Bytes that are not that either are kept apart as `%XX`.
fn decode_name(raw: &[u8]) -> String {
    if let Ok(name) = str::from_utf8(raw) {
        return name.into();
    }
    if let Some(name) = encoding_rs::GBK.decode_without_bom_handling_and_without_replacement(raw) {
        return name.into();
    }
    let mut name = String::new();
    for chunk in raw.utf8_chunks() {
        name += chunk.valid();
        name.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    name
}

fn parts_of(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(['/', '\\']).filter(|part| !part.is_empty() && *part != ".")
}

/// `None` if it starts outside the archive.
fn link_target(link: &str, raw_target: &[u8], base: LinkBase) -> Option<InnerPath> {
    if raw_target.len() > MAX_NAME_BYTES {
        return None;
    }
    let target = decode_name(raw_target);
    let mut parts = Vec::new();
    if base == LinkBase::OwnFolder {
        if target.starts_with('/') {
            return None;
        }
        parts.extend(parts_of(link));
        parts.pop();
    }
    parts.extend(parts_of(&target));
    Some(parts.join("/"))
}
