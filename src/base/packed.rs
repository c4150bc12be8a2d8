//! Numbers and texts packed into bytes, so that what is remembered of an input is about as small as it.

/// Seven bits to a byte, the lowest first. The top bit says that more follow.
#[inline]
pub fn push_unsigned(bytes: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// The sign moves to the lowest bit, so that a small negative number is short too.
pub fn push_number(bytes: &mut Vec<u8>, number: i128) {
    push_unsigned(bytes, (number << 1 ^ number >> 127) as u128);
}

pub fn push_text(bytes: &mut Vec<u8>, text: &[u8]) {
    push_number(bytes, text.len() as i128);
    bytes.extend_from_slice(text);
}

/// Takes a number off the front.
#[inline]
pub fn take_unsigned(bytes: &mut &[u8]) -> u128 {
    let len = 1 + bytes.iter().take_while(|&&byte| byte >= 0x80).count();
    let (packed, rest) = bytes.split_at(len);
    *bytes = rest;
    packed.iter().rfold(0, |high, &byte| high << 7 | u128::from(byte & 0x7f))
}

pub fn take_number(bytes: &mut &[u8]) -> i128 {
    let folded = take_unsigned(bytes);
    (folded >> 1) as i128 ^ -((folded & 1) as i128)
}

pub fn take_text<'b>(bytes: &mut &'b [u8]) -> &'b [u8] {
    let len = take_number(bytes) as usize;
    let (text, rest) = bytes.split_at(len);
    *bytes = rest;
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_packed_comes_back() {
        let numbers = [0, -1, 63, 64, -65, 1 << 64, i128::MAX, i128::MIN];
        let mut bytes = Vec::new();
        for number in numbers {
            push_number(&mut bytes, number);
            push_text(&mut bytes, b"\xff text");
        }
        let mut rest = &bytes[..];
        for number in numbers {
            assert_eq!((take_number(&mut rest), take_text(&mut rest)), (number, &b"\xff text"[..]));
        }
    }
}
