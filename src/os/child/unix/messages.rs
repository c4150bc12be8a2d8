//! What gridjudge and a keeper say to each other: an order, whether it started, and its usage.

use std::ffi::OsString;
use std::io::{self, Read};
use std::os::unix::ffi::OsStringExt;
use std::time::Duration;

use crate::os::child::order::{Limits, Order, ProgramEnd, Usage};

/// Stands for a limit that is not set.
const NO_LIMIT: u64 = u64::MAX;

pub fn encode_order(Order { words, folder, limits, linger }: &Order) -> Vec<u8> {
    let time = limits.time.map_or(NO_LIMIT, nanoseconds);
    let memory = limits.memory_bytes.unwrap_or(NO_LIMIT);
    let mut order = encode(&[time, memory, nanoseconds(*linger), words.len() as u64]);
    // An empty name stands for no folder.
    let folder = OsString::from(folder.clone().unwrap_or_default());
    for word in words.iter().chain([&folder]) {
        order.extend(encode(&[word.len() as u64]));
        order.extend(word.as_encoded_bytes());
    }
    order
}

pub fn read_order(mut pipe: impl Read) -> io::Result<Order> {
    let [time, memory, linger, count] = read_numbers(&mut pipe)?;
    let limits = Limits {
        time: (time != NO_LIMIT).then(|| Duration::from_nanos(time)),
        memory_bytes: (memory != NO_LIMIT).then_some(memory),
    };
    let words = (0..count).map(|_| read_word(&mut pipe)).collect::<io::Result<_>>()?;
    let folder = Some(read_word(&mut pipe)?).filter(|name| !name.is_empty()).map(Into::into);
    Ok(Order { words, folder, limits, linger: Duration::from_nanos(linger) })
}

fn read_word(mut pipe: impl Read) -> io::Result<OsString> {
    let [len] = read_numbers(&mut pipe)?;
    let mut word = vec![0; len as usize];
    pipe.read_exact(&mut word)?;
    Ok(OsString::from_vec(word))
}

/// The error that kept the program from starting, if any.
pub fn encode_start(error: Option<&io::Error>) -> Vec<u8> {
    let code = error.map_or(0, |error| error.raw_os_error().unwrap_or(libc::EINVAL));
    encode(&[code as u64])
}

pub fn read_start(pipe: impl Read) -> io::Result<()> {
    match read_numbers(pipe)? {
        [0] => Ok(()),
        [code] => Err(io::Error::from_raw_os_error(code as i32)),
    }
}

pub fn encode_usage(usage: &Usage) -> Vec<u8> {
    let (kind, number) = match usage.ending {
        ProgramEnd::Exited(code) => (0, code),
        ProgramEnd::Signal(signal) => (1, signal),
        ProgramEnd::TimeLimit => (2, 0),
        ProgramEnd::MemoryLimit => (3, 0),
        ProgramEnd::Stopped => (4, 0),
    };
    let wall = nanoseconds(usage.wall);
    let cpu = nanoseconds(usage.cpu);
    encode(&[kind, number as u64, wall, cpu, usage.peak_bytes, usage.left_running.into()])
}

pub fn read_usage(pipe: impl Read) -> io::Result<Usage> {
    let [kind, number, wall, cpu, peak_bytes, left_running] = read_numbers(pipe)?;
    let ending = match kind {
        0 => ProgramEnd::Exited(number as i32),
        1 => ProgramEnd::Signal(number as i32),
        2 => ProgramEnd::TimeLimit,
        3 => ProgramEnd::MemoryLimit,
        _ => ProgramEnd::Stopped,
    };
    let wall = Duration::from_nanos(wall);
    let cpu = Duration::from_nanos(cpu);
    Ok(Usage { ending, wall, cpu, peak_bytes, left_running: left_running != 0 })
}

fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(NO_LIMIT)
}

fn encode(numbers: &[u64]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_ne_bytes()).collect()
}

fn read_numbers<const COUNT: usize>(mut pipe: impl Read) -> io::Result<[u64; COUNT]> {
    let mut bytes = [[0; 8]; COUNT];
    match pipe.read_exact(bytes.as_flattened_mut()) {
        Ok(()) => Ok(bytes.map(u64::from_ne_bytes)),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Err(io::Error::other("the process that watched over it is gone"))
        }
        Err(error) => Err(error),
    }
}
