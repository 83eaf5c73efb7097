//! The numbers of stored states.

/// The number of a stored state. States are numbered in the order they were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Id(u32);

impl Id {
    /// The most states that a store can number.
    pub(crate) const CAPACITY: usize = (1 << 31) - 1;

    /// The parent of a root. No table reaches this far.
    pub(crate) const NONE: Self = Self(Self::CAPACITY as u32);

    #[inline(always)]
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A state's parent, and whether the state is closed. The flag takes the bit that ids leave free.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link(u32);

impl Link {
    const CLOSED: u32 = 1 << 31;

    /// The link of an open state.
    #[inline(always)]
    pub(crate) fn to(parent: Id) -> Self {
        Self(parent.0)
    }

    /// [`Id::NONE`] for a root.
    #[inline(always)]
    pub(crate) fn parent(self) -> Id {
        Id(self.0 & !Self::CLOSED)
    }

    #[inline(always)]
    pub(crate) fn is_closed(self) -> bool {
        self.0 & Self::CLOSED != 0
    }

    #[inline(always)]
    pub(crate) fn closed(self) -> Self {
        Self(self.0 | Self::CLOSED)
    }
}

/// `id`, its parent, and so on up to a root.
#[inline]
pub(crate) fn lineage(links: &[Link], id: Id) -> impl Iterator<Item = Id> {
    let parent = |id: &Id| Some(links[id.index()].parent()).filter(|&parent| parent != Id::NONE);
    std::iter::successors(Some(id), parent)
}
