//! Remembers the positions that have no win by fours.

/// A table that doubles as it fills, and at its limit overwrites old entries.
pub(super) struct Failures {
    /// The high bits of a key, above the number of fours that were not enough.
    slots: Vec<u64>,
    max_slots: usize,
    stores: usize,
}

impl Failures {
    const FOURS: u64 = u16::MAX as u64;
    const FIRST_SLOTS: usize = 1 << 10;

    pub(super) fn new(bytes: usize) -> Self {
        Self {
            slots: vec![0; Self::FIRST_SLOTS],
            // While it doubles, the old half is there as well.
            max_slots: bytes / size_of::<u64>() / 3 * 2,
            stores: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill(0);
        self.stores = 0;
    }

    /// The most fours that are known not to win.
    pub(super) fn get(&self, key: u64) -> Option<u16> {
        let entry = self.slots[self.slot(key)];
        (entry ^ key <= Self::FOURS).then_some(entry as u16)
    }

    pub(super) fn set(&mut self, key: u64, fours: u16) {
        self.stores += 1;
        if self.stores > self.slots.len() / 2 && self.slots.len() * 2 <= self.max_slots {
            let larger = vec![0; self.slots.len() * 2];
            for entry in std::mem::replace(&mut self.slots, larger) {
                if entry != 0 {
                    self.put(entry);
                }
            }
        }
        self.put(key & !Self::FOURS | u64::from(fours));
    }

    fn put(&mut self, entry: u64) {
        let slot = self.slot(entry);
        self.slots[slot] = entry;
    }

    fn slot(&self, key: u64) -> usize {
        (key >> (u64::BITS - self.slots.len().ilog2())) as usize
    }
}
