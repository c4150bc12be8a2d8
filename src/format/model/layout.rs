//! What an input holds, in order.

use super::expr::Expr;
use super::ids::{ScopeId, SlotId};
use super::scope::Site;

#[derive(Clone, Debug)]
pub enum Item {
    Token(SlotId),
    /// A token that is left out where its length, which has been read, is zero. Like an array, it
    /// then leaves an empty line if it stands alone.
    SizedText {
        slot: SlotId,
        length: Expr,
    },
    /// The rest of the line. An [`Item::EndLine`] always follows.
    Line(SlotId),
    CaseNumber(SlotId),
    /// The end of a line, unless one has just ended.
    EndLine,
    Repeat(Repeat),
    Choice(Choice),
}

#[derive(Clone, Debug)]
pub struct Repeat {
    pub scope: ScopeId,
    pub length: Length,
    /// One pass. That of a group ends in [`Item::EndLine`]; that of `a[n]` or `a[r][c]` is one token.
    pub body: Vec<Item>,
}

#[derive(Clone, Debug)]
pub enum Length {
    Count(Count),
    /// As many lines as the product of `rows`, each of `columns` tokens.
    Grid {
        rows: Vec<Count>,
        columns: Count,
    },
    Until(Ending),
}

#[derive(Clone, Debug)]
pub struct Count {
    pub value: Expr,
    /// As the format writes it.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Tokens(Vec<String>),
    /// A line that holds these tokens and no others, and is not indented.
    WholeLine(Vec<String>),
    /// An empty line, or the end of the file.
    Blank,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub scope: ScopeId,
    pub site: Site,
    /// The slot that holds the index of the branch, if a rule asks for it.
    pub taken: Option<SlotId>,
    pub branches: Vec<Branch>,
}

#[derive(Clone, Debug)]
pub struct Branch {
    /// The first token, which makes the choice.
    pub label: Label,
    pub body: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Label {
    Number(i128),
    Word(String),
}

/// How many cases there are.
#[derive(Clone, Debug)]
pub enum Head {
    Single,
    /// The preamble reads the count into this slot.
    Counted(SlotId),
    Until(Ending),
    ToTheEnd,
}

impl Item {
    /// Whether it always starts by reading a token.
    pub fn reads_a_token(&self) -> bool {
        matches!(self, Self::Token(_) | Self::CaseNumber(_) | Self::Choice(_))
    }
}

impl Repeat {
    /// Whether its passes share one line. With no passes, that line may be empty.
    pub fn is_inline(&self) -> bool {
        !matches!(self.body.last(), Some(Item::EndLine))
    }
}

impl Length {
    pub fn counts(&self) -> Vec<&Count> {
        match self {
            Self::Count(count) => vec![count],
            Self::Grid { rows, columns } => rows.iter().chain([columns]).collect(),
            Self::Until(_) => Vec::new(),
        }
    }
}

impl Ending {
    /// As a file has it, without a line end.
    pub fn text(&self) -> String {
        match self {
            Self::Tokens(words) | Self::WholeLine(words) => words.join(" "),
            Self::Blank => String::new(),
        }
    }
}

impl Label {
    #[inline]
    pub fn matches(&self, token: &[u8]) -> bool {
        match self {
            Self::Number(number) => crate::format::number::integer(token) == Ok(*number),
            Self::Word(word) => token == word.as_bytes(),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Word(word) => word.clone(),
        }
    }
}

/// Whether the first thing that `items` read is a whole line.
pub fn starts_with_line(items: &[Item]) -> bool {
    match items.iter().find(|item| !matches!(item, Item::EndLine)) {
        Some(Item::Line(_)) => true,
        Some(Item::Repeat(repeat)) => starts_with_line(&repeat.body),
        _ => false,
    }
}

/// Visits every item, each before those within it.
pub fn for_each_item<'i>(items: &'i [Item], visit: &mut dyn FnMut(&'i Item)) {
    for item in items {
        visit(item);
        match item {
            Item::Repeat(repeat) => for_each_item(&repeat.body, visit),
            Item::Choice(Choice { branches, .. }) => {
                branches.iter().for_each(|branch| for_each_item(&branch.body, visit));
            }
            _ => {}
        }
    }
}

/// The same, with leave to change them.
pub fn for_each_item_mut(items: &mut [Item], visit: &mut dyn FnMut(&mut Item)) {
    for item in items {
        visit(item);
        match item {
            Item::Repeat(repeat) => for_each_item_mut(&mut repeat.body, visit),
            Item::Choice(Choice { branches, .. }) => {
                branches.iter_mut().for_each(|branch| for_each_item_mut(&mut branch.body, visit));
            }
            _ => {}
        }
    }
}
