//! An error from inside `emit`, which has no way to return one.

use crate::model::{Result, SearchError};

/// The first error of some work, kept until that is over.
#[derive(Default)]
pub(crate) struct Fault(Option<SearchError>);

impl Fault {
    /// The value of `result`, or else the default.
    #[inline(always)]
    pub(crate) fn catch<T: Default>(&mut self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.keep(error);
            T::default()
        })
    }

    /// Does `work` unless there is a fault already, and says whether it was done.
    #[inline(always)]
    pub(crate) fn attempt(&mut self, work: impl FnOnce() -> Result<()>) -> bool {
        self.0.is_none() && self.catch(work().map(|()| true))
    }

    #[cold]
    #[inline(never)]
    fn keep(&mut self, error: SearchError) {
        self.0.get_or_insert(error);
    }

    #[inline(always)]
    pub(crate) fn check(&self) -> Result<()> {
        if let Some(error) = &self.0 { Err(error.clone()) } else { Ok(()) }
    }
}
