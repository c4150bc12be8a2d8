//! The types that name the parts of a format. Each is a place in a list, and indexes any list that
//! has an entry for each such part.

macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(usize);

        impl $name {
            pub const fn at(index: usize) -> Self {
                Self(index)
            }

            /// Each of `items`, after its id.
            pub fn numbered<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Self, T)> {
                (0..).map(Self).zip(items)
            }
        }

        impl<T> std::ops::Index<$name> for [T] {
            type Output = T;

            #[inline(always)]
            fn index(&self, id: $name) -> &T {
                &self[id.0]
            }
        }

        impl<T> std::ops::Index<$name> for Vec<T> {
            type Output = T;

            #[inline(always)]
            fn index(&self, id: $name) -> &T {
                &self[id.0]
            }
        }

        impl<T> std::ops::IndexMut<$name> for [T] {
            #[inline(always)]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.0]
            }
        }

        impl<T> std::ops::IndexMut<$name> for Vec<T> {
            #[inline(always)]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[id.0]
            }
        }
    };
}

id_type! {
    /// One of [`Model::slots`](super::Model::slots).
    SlotId
}
impl SlotId {
    pub fn index(self) -> usize {
        self.0
    }
}

id_type! {
    /// One of [`Model::scopes`](super::Model::scopes).
    ScopeId
}
id_type! {
    /// One of [`Model::rules`](super::Model::rules).
    RuleId
}
id_type! {
    /// One of the checker's steps.
    StepId
}
