//! The numbers of stored states.

/// The number of a stored state: its place in the order of discovery, or else, in a
/// [flat tree](super::flat), its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Id(u32);

impl Id {
    /// The parent of a root. No table reaches this far.
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A state's parent, and whether the state is closed. It is twice the parent's id plus two, or zero
/// for a root, and the lowest bit is the flag.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link(pub(super) u32);

impl Link {
    /// The link of an open state.
    #[inline(always)]
    pub(crate) fn to(parent: Id) -> Self {
        Self(parent.0.wrapping_add(1) << 1)
    }

    /// [`Id::NONE`] for a root.
    #[inline(always)]
    pub(crate) fn parent(self) -> Id {
        Id((self.0 >> 1).wrapping_sub(1))
    }

    #[inline(always)]
    pub(crate) fn is_closed(self) -> bool {
        self.0 & 1 != 0
    }

    /// Says whether that was a change.
    #[inline(always)]
    pub(crate) fn set_closed(&mut self, is_closed: bool) -> bool {
        let was_closed = self.is_closed();
        self.0 = self.0 & !1 | u32::from(is_closed);
        was_closed != is_closed
    }
}

/// `id`, its parent, and so on up to a root.
pub(crate) fn lineage(
    id: Id,
    link_of: impl Fn(Id) -> Link + Clone,
) -> impl Iterator<Item = Id> + Clone {
    let parent = move |&id: &Id| Some(link_of(id).parent()).filter(|&parent| parent != Id::NONE);
    std::iter::successors(Some(id), parent)
}
