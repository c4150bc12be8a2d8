//! The plain spelling of each symbol that comes with a pasted statement.

const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᵏᵐ", "0123456789+-nikm");
const SUBSCRIPTS: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ", "0123456789+-ijkn");

/// Between groups of three digits, these can only be there to make the number easy to read.
pub const DIGIT_SEPARATORS: [&str; 7] = ["\\,", "\\;", "\\:", "\\ ", "'", "\u{2009}", "\u{202f}"];

pub const ELLIPSIS_HINT: &str = "write `a_i` for every element, and `a_i < a_{i+1}` for neighbours";
pub const BARS_HINT: &str = "write `abs(x)` for a number's size, and `len(s)` for a text's";
const SUM_HINT: &str = "write `sum(a)`, with no range";

/// What to do with a LaTeX command.
pub enum Command {
    Means(&'static str),
    /// It only chooses the typeface of what is in the braces after it.
    Typeface,
    /// With what to write instead.
    Refused(&'static str),
}

/// `name` is what follows the backslash: a word, or one other character.
pub fn command(name: &str) -> Command {
    Command::Means(match name {
        "le" | "leq" | "leqq" | "leqslant" => "<=",
        "ge" | "geq" | "geqq" | "geqslant" => ">=",
        "lt" => "<",
        "gt" => ">",
        "ne" | "neq" => "!=",
        "cdot" | "times" | "ast" => "*",
        "bmod" => "%",
        "min" => "min",
        "max" => "max",
        "{" => "(",
        "}" => ")",
        "," | ";" | ":" | "!" | " " | "quad" | "qquad" | "left" | "right" | "displaystyle" => " ",
        "text" | "textrm" | "textit" | "texttt" | "mathrm" | "mathit" | "mathtt"
        | "operatorname" => return Command::Typeface,
        "|" | "vert" | "lvert" | "rvert" | "mid" => return Command::Refused(BARS_HINT),
        "dots" | "ldots" | "cdots" => return Command::Refused(ELLIPSIS_HINT),
        "sum" => return Command::Refused(SUM_HINT),
        "in" => {
            return Command::Refused(
                "write `in(x, 1, 2)` for a list, `1 <= x <= n` for a range, or `chars(s, \"01\")`",
            );
        }
        "frac" | "dfrac" | "lfloor" | "lceil" => {
            return Command::Refused(
                "`a/b` rounds down, and `(a+b-1)/b` up; for an exact fraction, multiply both sides",
            );
        }
        _ => {
            return Command::Refused(
                "write it with `+ - * / % ^`, comparisons and the functions of a format",
            );
        }
    })
}

pub fn plain_symbol(symbol: char) -> Option<String> {
    let plain = match symbol {
        '≦' => "<=",
        '≧' => ">=",
        '∙' | '∗' | '・' => "*",
        '、' => ",",
        '~' | '\u{200b}' => " ",
        // The full-width forms are in ASCII's order. Their letters can be names, so those stay.
        '！'..='～' if !symbol.is_alphabetic() => {
            return char::from_u32(symbol as u32 - '！' as u32 + '!' as u32).map(String::from);
        }
        _ => return None,
    };
    Some(plain.into())
}

/// What to write for a symbol that a format does not have.
pub fn hint_on_symbol(rest: &str) -> Option<&'static str> {
    match rest.chars().next()? {
        '|' | '∣' | '‖' => Some(BARS_HINT),
        '…' | '⋯' => Some(ELLIPSIS_HINT),
        '.' if rest.starts_with("..") => Some(ELLIPSIS_HINT),
        '∑' => Some(SUM_HINT),
        _ => None,
    }
}

pub fn lowered(superscript: char) -> Option<char> {
    counterpart(SUPERSCRIPTS, superscript)
}

pub fn raised(subscript: char) -> Option<char> {
    counterpart(SUBSCRIPTS, subscript)
}

fn counterpart((small, plain): (&str, &str), wanted: char) -> Option<char> {
    small.chars().zip(plain.chars()).find(|&(small, _)| small == wanted).map(|(_, plain)| plain)
}
