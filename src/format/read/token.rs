//! The types that a token can be read as.

/// A type that [`Tokens::read`](crate::Tokens::read) can give: any integer, `f64`, `f32`, `char`,
/// `&str`, `String` or `&[u8]`.
pub trait FromToken<'a>: sealed::Parse<'a> {}

impl<'a, T: sealed::Parse<'a>> FromToken<'a> for T {}

pub(super) mod sealed {
    pub trait Parse<'a>: Sized {
        /// As in "expected ...".
        const DESCRIPTION: &'static str;
        /// For an integer type: the least and greatest `i64` that it holds.
        const INTEGERS: Option<(i64, i64)> = None;

        fn parse(token: &'a [u8]) -> Option<Self>;

        /// Appends values that are within [`INTEGERS`](Self::INTEGERS).
        fn extend_from_integers(_values: &mut Vec<Self>, _integers: &[i64]) {}
    }
}

macro_rules! parse_integers {
    ($($integer:ty),*) => {$(
        impl sealed::Parse<'_> for $integer {
            const DESCRIPTION: &'static str = concat!("an integer that fits in `", stringify!($integer), "`");
            const INTEGERS: Option<(i64, i64)> = Some((
                if Self::BITS > 64 && Self::MIN != 0 { i64::MIN } else { Self::MIN as i64 },
                if Self::BITS >= 64 { i64::MAX } else { Self::MAX as i64 },
            ));

            #[inline]
            fn parse(token: &[u8]) -> Option<Self> {
                match crate::format::number::integer(token) {
                    Ok(value) => value.try_into().ok(),
                    Err(_) => str::from_utf8(token).ok()?.parse().ok(),
                }
            }

            #[inline(always)]
            fn extend_from_integers(values: &mut Vec<Self>, integers: &[i64]) {
                values.extend(integers.iter().map(|&integer| integer as Self));
            }
        }
    )*};
}

parse_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

macro_rules! parse_from_text {
    ($($type:ty: $description:literal),*) => {$(
        impl sealed::Parse<'_> for $type {
            const DESCRIPTION: &'static str = $description;

            fn parse(token: &[u8]) -> Option<Self> {
                str::from_utf8(token).ok()?.parse().ok()
            }
        }
    )*};
}

parse_from_text!(f32: "a number", f64: "a number", char: "one character", String: "UTF-8 text");

impl<'a> sealed::Parse<'a> for &'a str {
    const DESCRIPTION: &'static str = "UTF-8 text";

    fn parse(token: &'a [u8]) -> Option<Self> {
        str::from_utf8(token).ok()
    }
}

impl<'a> sealed::Parse<'a> for &'a [u8] {
    const DESCRIPTION: &'static str = "a token";

    fn parse(token: &'a [u8]) -> Option<Self> {
        Some(token)
    }
}
