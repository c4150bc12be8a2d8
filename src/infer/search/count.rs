//! The expressions that may say how often something repeats.

/// A count stands among so many first tokens of its line.
const COUNT_COLUMNS: usize = 8;

/// One of the first tokens of a line. It is small, since the search keeps very many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd)]
pub struct Field {
    step: u8,
    column: u8,
}

impl Field {
    /// The first token of the input.
    pub const FIRST: Self = Self { step: 0, column: 0 };

    pub fn new(step: usize, column: usize) -> Self {
        Self { step: step as u8, column: column as u8 }
    }

    /// Those of the line that this step reads, which could be counts.
    pub fn all_of(step: usize) -> impl Iterator<Item = Self> {
        (0..COUNT_COLUMNS).map(move |column| Self::new(step, column))
    }

    /// The step that reads the line.
    pub fn step(self) -> usize {
        self.step.into()
    }

    pub fn column(self) -> usize {
        self.column.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    Fixed(u32),
    /// `times * field + plus`.
    Linear {
        field: Field,
        times: i8,
        plus: i8,
    },
    Sum(Field, Field),
    Product(Field, Field),
    /// `2^field + plus`.
    Power {
        field: Field,
        plus: i8,
    },
    /// How many pieces of this size it takes to hold `field` things.
    Pieces {
        field: Field,
        size: u8,
    },
}

/// `times`, `plus`, and how unusual that is, in bits.
const LINEAR_FORMS: [(i8, i8, f64); 11] = [
    (1, 0, 1.0),
    (1, -1, 3.0),
    (1, 1, 5.0),
    (2, 0, 5.0),
    (2, -1, 8.0),
    (2, 1, 9.0),
    (1, -2, 9.0),
    (3, 0, 8.0),
    (4, 0, 9.0),
    (1, 2, 10.0),
    (1, -3, 10.0),
];
/// Only the first few fields are tried in pairs.
const PAIRED_FIELDS: usize = 4;
/// No count is taken to be larger, so arithmetic on counts cannot overflow.
const MAX_COUNT: i64 = u32::MAX as i64;

impl Count {
    pub fn of(field: Field) -> Self {
        Self::Linear { field, times: 1, plus: 0 }
    }

    /// Every count that can be made of these fields, the usual ones first.
    pub fn all_of(fields: &[Field]) -> Vec<Self> {
        let mut counts = Vec::new();
        for (times, plus, _) in LINEAR_FORMS {
            counts.extend(fields.iter().map(|&field| Self::Linear { field, times, plus }));
        }
        let paired = &fields[..fields.len().min(PAIRED_FIELDS)];
        for (index, &field) in paired.iter().enumerate() {
            counts.extend([0, -1].map(|plus| Self::Power { field, plus }));
            counts.extend(paired[index..].iter().map(|&other| Self::Product(field, other)));
            counts.extend(paired[index + 1..].iter().map(|&other| Self::Sum(field, other)));
        }
        counts
    }

    /// How unusual it is.
    pub fn bits(self) -> f64 {
        match self {
            Self::Fixed(count) => 4.0 + f64::from(count.max(1)).log2(),
            Self::Linear { times, plus, .. } => {
                let form = LINEAR_FORMS.iter().find(|form| (form.0, form.1) == (times, plus));
                form.expect("only these forms are made").2
            }
            Self::Product(..) | Self::Power { plus: 0, .. } => 7.0,
            Self::Power { .. } | Self::Pieces { .. } => 9.0,
            Self::Sum(..) => 10.0,
        }
    }

    /// The field, if the count is nothing else.
    pub fn as_field(self) -> Option<Field> {
        self.fields().next().filter(|&field| self == Self::of(field))
    }

    pub fn fields(self) -> impl Iterator<Item = Field> {
        let fields = match self {
            Self::Fixed(_) => [None, None],
            Self::Linear { field, .. } | Self::Power { field, .. } | Self::Pieces { field, .. } => {
                [Some(field), None]
            }
            Self::Sum(first, second) | Self::Product(first, second) => [Some(first), Some(second)],
        };
        fields.into_iter().flatten()
    }

    /// `None` if a field is no count, or the result is none.
    pub fn value(self, value_of: impl Fn(Field) -> Option<i64>) -> Option<usize> {
        let value = match self {
            Self::Fixed(count) => count.into(),
            Self::Linear { field, times, plus } => {
                value_of(field)? * i64::from(times) + i64::from(plus)
            }
            Self::Sum(first, second) => value_of(first)? + value_of(second)?,
            Self::Product(first, second) => value_of(first)?.checked_mul(value_of(second)?)?,
            Self::Power { field, plus } => (1 << value_of(field)?.min(40)) + i64::from(plus),
            Self::Pieces { field, size } => {
                (value_of(field)? + i64::from(size) - 1) / i64::from(size)
            }
        };
        (0..=MAX_COUNT).contains(&value).then_some(value as usize)
    }

    /// As a format writes it.
    pub fn text(self, name_of: impl Fn(Field) -> String) -> String {
        let signed = |plus: i8| if plus == 0 { String::new() } else { format!("{plus:+}") };
        match self {
            Self::Fixed(count) => count.to_string(),
            Self::Linear { field, times: 1, plus } => name_of(field) + &signed(plus),
            Self::Linear { field, times, plus } => {
                format!("{times}*{}{}", name_of(field), signed(plus))
            }
            Self::Sum(first, second) => format!("{}+{}", name_of(first), name_of(second)),
            Self::Product(first, second) => format!("{}*{}", name_of(first), name_of(second)),
            Self::Power { field, plus } => format!("2^{}{}", name_of(field), signed(plus)),
            Self::Pieces { field, size } => format!("({}+{})/{size}", name_of(field), size - 1),
        }
    }
}
