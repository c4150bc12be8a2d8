//! How the x86 kernels recode text before they fold it into numbers.

/// What a separator becomes. A digit becomes its value and a sign becomes -1 or -2, which the signed
/// multiply-adds carry through to `PLUS` and `MINUS`.
pub const SEPARATOR_CELL: i8 = 10;

/// Each separator at the index of its low four bits, so that one byte shuffle finds them all.
pub const SEPARATORS_BY_NIBBLE: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n;,\r\0\0";
