//! Folders and the names in them, on disk or in an archive.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::archive::{Contents, Member};
use super::data_file::DataFile;
use super::names::{FileName, FileRole, is_hidden, is_kept_original, natural_order};
use super::programs::{is_program, is_program_at};

/// What a folder holds, in natural order. Hidden things, kept originals and programs that are
/// named like answers are left out.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<ListedFile>,
    /// On disk only. An archive gives all its folders at once.
    pub folders: Vec<ListedFolder>,
    /// Hidden files that are named as inputs.
    pub hidden_inputs: Vec<OsString>,
}

pub struct ListedFile {
    pub name: FileName,
    /// A pipe, a socket or a device.
    pub is_special: bool,
}

pub struct ListedFolder {
    pub name: OsString,
    pub is_link: bool,
}

impl Listing {
    fn sorted(mut self) -> Rc<Self> {
        self.files.sort_by(|a, b| natural_order(&a.name.whole, &b.name.whole));
        self.folders.sort_by(|a, b| natural_order(&a.name, &b.name));
        Rc::new(self)
    }

    pub fn has_file(&self, name: &OsStr) -> bool {
        self.files.binary_search_by(|file| natural_order(&file.name.whole, name)).is_ok()
    }

    fn add_file(&mut self, name: &OsStr, is_special: bool, is_program: impl FnOnce() -> bool) {
        let name = FileName::parse(name);
        let is_left_out = is_kept_original(&name.whole)
            || name.role() == Some(FileRole::Answer) && name.could_be_data() && is_program();
        if !is_left_out {
            self.files.push(ListedFile { name, is_special });
        }
    }
}

/// Each folder is listed once. The current folder is the empty path.
pub struct FolderTree {
    listings: HashMap<PathBuf, Rc<Listing>>,
    /// `None` on disk.
    members: Option<HashMap<PathBuf, Member>>,
    /// Every folder of an archive, also those that hold only folders.
    archive_folders: HashSet<PathBuf>,
}

impl FolderTree {
    pub fn on_disk() -> Self {
        Self { listings: HashMap::new(), members: None, archive_folders: HashSet::new() }
    }

    pub fn of_archive(contents: Contents) -> Self {
        let members: HashMap<PathBuf, Member> = contents.into_files().collect();
        let mut listings: HashMap<PathBuf, Listing> = HashMap::new();
        let mut folders = HashSet::new();
        for (path, member) in &members {
            if let Some((folder, name)) = path.parent().zip(path.file_name()) {
                // Unpacking is slow, and nothing here is replaced, so only the usual suspect is read.
                let is_program = || name == "a.out" && starts_as_a_program(member);
                listings.entry(folder.into()).or_default().add_file(name, false, is_program);
                for above in folder.ancestors() {
                    if !folders.insert(above.to_owned()) {
                        break;
                    }
                }
            }
        }
        let listings = listings.into_iter().map(|(path, listing)| (path, listing.sorted()));
        Self { listings: listings.collect(), members: Some(members), archive_folders: folders }
    }

    pub fn is_on_disk(&self) -> bool {
        self.members.is_none()
    }

    /// The folders that have been listed. In an archive that is all that hold files.
    pub fn known_folders(&self) -> impl Iterator<Item = &Path> {
        self.listings.keys().map(PathBuf::as_path)
    }

    pub fn list(&mut self, folder: &Path) -> io::Result<Rc<Listing>> {
        if let Some(listing) = self.listings.get(folder) {
            return Ok(listing.clone());
        } else if !self.is_on_disk() {
            return Err(io::ErrorKind::NotFound.into());
        }
        let listing = read_folder(folder)?.sorted();
        self.listings.insert(folder.into(), listing.clone());
        Ok(listing)
    }

    pub fn has_file(&self, path: &Path) -> bool {
        self.members.as_ref().map_or_else(|| path.is_file(), |members| members.contains_key(path))
    }

    pub fn has_folder(&self, path: &Path) -> bool {
        if self.is_on_disk() { path.is_dir() } else { self.archive_folders.contains(path) }
    }

    pub fn file(&self, path: PathBuf) -> DataFile {
        match self.members.as_ref().and_then(|members| members.get(&path)) {
            Some(member) => DataFile::in_archive(path, member.clone()),
            None => DataFile::at(path),
        }
    }
}

fn starts_as_a_program(member: &Member) -> bool {
    matches!(member.read(|bytes| Ok::<_, ()>(is_program(bytes))), Ok(Ok(true)))
}

fn read_folder(folder: &Path) -> io::Result<Listing> {
    let mut listing = Listing::default();
    for entry in Path::new(".").join(folder).read_dir()? {
        let entry = entry?;
        let name = entry.file_name();
        if is_hidden(&name) {
            // macOS keeps a file's attributes in one whose name starts with `._`.
            let is_attributes = name.as_encoded_bytes().starts_with(b"._");
            if !is_attributes && FileName::parse(&name).has_input_ending() {
                listing.hidden_inputs.push(name);
            }
            continue;
        }
        // The file may have been removed since the folder was read.
        let Ok(own_type) = entry.file_type() else { continue };
        let is_link = own_type.is_symlink();
        let followed = if is_link { entry.path().metadata().ok() } else { None };
        let file_type = followed.map_or(own_type, |metadata| metadata.file_type());
        if file_type.is_dir() {
            listing.folders.push(ListedFolder { name, is_link });
        } else {
            // A broken link is listed as a file, so that it fails by itself when it is opened.
            let is_special = !file_type.is_file() && !file_type.is_symlink();
            listing.add_file(&name, is_special, || is_program_at(&entry.path()));
        }
    }
    Ok(listing)
}
