//! Lists that keep each field of their items in a column of its own, sixteen to a block, for the vector unit.

/// The most items in a block.
pub const LANES: usize = 16;

/// One column of one block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Lanes<T>(pub [T; LANES]);

/// A value that can be spread over columns.
pub trait Columnar: Copy + Default {
    type Block: Copy + Default;
    fn read(block: &Self::Block, lane: usize) -> Self;
    fn write(self, block: &mut Self::Block, lane: usize);
}

/// Declares a struct, and a block with a column for each of its fields.
macro_rules! columns {
    ($(#[$doc:meta])* $item:ident in $block:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub struct $item { $($(#[$field_doc])* pub $field: $type),* }

        #[derive(Clone, Copy, Default)]
        pub struct $block { $(pub $field: <$type as $crate::world::bullets::Columnar>::Block),* }

        impl $crate::world::bullets::Columnar for $item {
            type Block = $block;

            #[inline]
            fn read(block: &$block, lane: usize) -> Self {
                Self { $($field: <$type as $crate::world::bullets::Columnar>::read(&block.$field, lane)),* }
            }

            #[inline]
            fn write(self, block: &mut $block, lane: usize) {
                $($crate::world::bullets::Columnar::write(self.$field, &mut block.$field, lane);)*
            }
        }
    };
}
pub(in crate::world) use columns;

macro_rules! single_column {
    ($($type:ty),*) => {$(
        impl Columnar for $type {
            type Block = Lanes<$type>;

            #[inline]
            fn read(block: &Self::Block, lane: usize) -> Self {
                block.0[lane]
            }

            #[inline]
            fn write(self, block: &mut Self::Block, lane: usize) {
                block.0[lane] = self;
            }
        }
    )*};
}
single_column!(f32, u32);

/// The lanes past its end hold zeros, with which the kernels do nothing.
#[derive(Clone, Default)]
pub struct Columns<T: Columnar> {
    pub blocks: Vec<T::Block>,
    len: usize,
}

impl<T: Columnar> Columns<T> {
    #[inline]
    pub fn get(&self, index: usize) -> T {
        T::read(&self.blocks[index / LANES], index % LANES)
    }

    #[inline]
    pub fn set(&mut self, index: usize, item: T) {
        item.write(&mut self.blocks[index / LANES], index % LANES);
    }

    pub fn update(&mut self, index: usize, change: impl FnOnce(&mut T)) {
        let mut item = self.get(index);
        change(&mut item);
        self.set(index, item);
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if self.len.is_multiple_of(LANES) {
            self.blocks.push(T::Block::default());
        }
        self.set(self.len, item);
        self.len += 1;
    }

    /// Fills the gap with the last item.
    #[inline]
    pub fn swap_remove(&mut self, index: usize) {
        self.len -= 1;
        self.set(index, self.get(self.len));
        self.set(self.len, T::default());
        self.blocks.truncate(self.len.div_ceil(LANES));
    }

    /// Moves all of another list's items to the end of this one.
    pub fn append(&mut self, other: &mut Self) {
        (0..other.len).for_each(|index| self.push(other.get(index)));
        other.blocks.clear();
        other.len = 0;
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.blocks)
    }
}

/// The bullets of one block that need a closer look, a bit each.
#[derive(Clone, Copy, Default)]
pub struct Flagged {
    pub block: u32,
    /// Those near the ship.
    pub near: u16,
    /// Those outside the playfield, or whose steps are due.
    pub due: u16,
}

/// Room for a kernel to flag every block.
pub fn room_for(flagged: &mut Vec<Flagged>, blocks: usize) -> &mut [Flagged] {
    if flagged.len() < blocks {
        flagged.resize(blocks, Flagged::default());
    }
    &mut flagged[..blocks]
}

/// The lanes of a block that has this many bullets from its start on.
pub fn in_use(bullets: usize) -> u16 {
    ((1_u32 << bullets.min(LANES)) - 1) as u16
}

/// The set bits, from the highest down.
pub fn lanes(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = mask.checked_ilog2()?;
        mask ^= 1 << lane;
        Some(lane as usize)
    })
}
