//! Files and pipes, where the standard library has no portable call.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(feature = "cli")]
use std::fs::File;
#[cfg(feature = "cli")]
use std::io::{self, Seek};
#[cfg(feature = "cli")]
use std::path::Path;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// The file that is empty and takes anything.
#[cfg(feature = "cli")]
pub fn null_device() -> io::Result<File> {
    File::options().read(true).write(true).open(if cfg!(windows) { "NUL" } else { "/dev/null" })
}

/// macOS allows a process only 256 until it asks for more. Windows has no such limit.
#[cfg(feature = "cli")]
pub fn allow_more_open_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        /// The most that macOS is sure to grant.
        const WANTED: u64 = 10_240;
        let limit = getrlimit(Resource::Nofile);
        let wanted = limit.maximum.map_or(WANTED, |maximum| maximum.min(WANTED));
        if limit.current.is_some_and(|current| current < wanted) {
            let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
        }
    }
}

/// The position of a file that another process may be reading. Only Linux tells it safely: other
/// systems set it again as they tell it, which undoes any read that came between.
#[cfg(feature = "cli")]
pub fn shared_position(mut file: &File) -> Option<u64> {
    if cfg!(target_os = "linux") { file.stream_position().ok() } else { None }
}

/// The folder that holds `path`, which is `.` for a bare name.
#[cfg(feature = "cli")]
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use std::io::{Read, Write};
    use std::time::Duration;

    use super::*;

    #[test]
    fn threads_read_their_own_parts_of_one_file() {
        const PART_BYTES: usize = 256 << 10;
        let mut file = tempfile::tempfile().unwrap();
        for part in 0..8 {
            file.write_all(&vec![part; PART_BYTES]).unwrap();
        }
        let read_often = |part: u8| {
            let mut buffer = vec![0; PART_BYTES];
            for _ in 0..20 {
                read_exact_at(&file, &mut buffer, u64::from(part) * PART_BYTES as u64).unwrap();
                assert!(buffer == vec![part; PART_BYTES]);
            }
        };
        std::thread::scope(|scope| {
            for part in 0..8 {
                scope.spawn(move || read_often(part));
            }
        });
        let past_the_end = read_exact_at(&file, &mut [0; 2], 8 * PART_BYTES as u64 - 1);
        assert_eq!(past_the_end.unwrap_err().kind(), io::ErrorKind::UnexpectedEof);
    }

    #[test]
    fn looking_at_a_shared_position_does_not_disturb_its_reader() {
        let text: Vec<u8> = (0..20_000).map(|index| (index % 251) as u8).collect();
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&text).unwrap();
        file.rewind().unwrap();
        let mut copy = file.try_clone().unwrap();
        let reader = std::thread::spawn(move || {
            let mut byte = [0];
            text.iter().all(|&next| copy.read_exact(&mut byte).is_ok() && byte == [next])
        });
        while !reader.is_finished() {
            shared_position(&file);
        }
        assert!(reader.join().unwrap());
        assert_eq!(shared_position(&file), cfg!(target_os = "linux").then_some(20_000));
    }

    #[test]
    fn waiting_on_a_silent_pipe_ends() {
        let (reader, mut writer) = pipe().unwrap();
        assert!(!wait_readable(&reader, Duration::from_millis(5)));
        writer.write_all(b"x").unwrap();
        assert!(wait_readable(&reader, Duration::from_secs(60)));
        assert_eq!(regular_len(&reader), None);
    }

    #[test]
    #[cfg(unix)]
    fn waiting_on_a_named_pipe_ends_when_its_writer_closes_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("fifo");
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        std::thread::scope(|scope| {
            scope.spawn(|| File::create(&path).unwrap());
            assert!(wait_readable(&File::open(&path).unwrap(), Duration::from_secs(60)));
        });
    }
}
