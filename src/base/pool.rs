//! Buffers that come back when dropped, so that a long run touches the same few pages throughout.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use parking_lot::Mutex;

#[derive(Default)]
pub struct Pool<T>(Arc<Mutex<Vec<T>>>);

/// The clone shares the buffers.
impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Default> Pool<T> {
    /// The buffer returned last, which is the likeliest to be in cache, or a new one.
    pub fn take(&self) -> Pooled<T> {
        Pooled { item: self.0.lock().pop().unwrap_or_default(), home: Some(self.clone()) }
    }
}

pub struct Pooled<T: Default> {
    item: T,
    home: Option<Pool<T>>,
}

impl<T: Default> From<T> for Pooled<T> {
    fn from(item: T) -> Self {
        Self { item, home: None }
    }
}

impl<T: Default> Drop for Pooled<T> {
    fn drop(&mut self) {
        if let Some(home) = &self.home {
            home.0.lock().push(std::mem::take(&mut self.item));
        }
    }
}

impl<T: Default> Deref for Pooled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.item
    }
}

impl<T: Default> DerefMut for Pooled<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.item
    }
}

impl AsRef<[u8]> for Pooled<Vec<u8>> {
    fn as_ref(&self) -> &[u8] {
        &self.item
    }
}
