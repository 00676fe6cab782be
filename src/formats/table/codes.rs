//! Small numbers packed into as few bits as the largest needs: two for a column of SNP alleles.

/// A number for each row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Codes {
    words: Vec<u64>,
    tail: Tail,
}

/// The last word of [`Codes`], which can be kept apart while it is being filled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tail {
    word: u64,
    /// Of each code: a power of two.
    bits: usize,
}

impl Default for Tail {
    fn default() -> Self {
        Self { word: 0, bits: 2 }
    }
}

impl Tail {
    /// Adds the code of `row`, which must fit, after the full `words`.
    #[inline]
    pub fn push(&mut self, words: &mut Vec<u64>, row: usize, code: u32) {
        let shift = row * self.bits % 64;
        self.word |= u64::from(code) << shift;
        if shift + self.bits == 64 {
            words.push(std::mem::take(&mut self.word));
        }
    }

    /// Makes room for `code`, which is at most one more than the largest of the `rows` so far.
    pub fn widen(&mut self, words: &mut Vec<u64>, rows: usize, code: u32) {
        if u64::from(code) >> self.bits > 0 {
            let narrow = self.finish(std::mem::take(words));
            *self = Self { word: 0, bits: 2 * self.bits };
            (0..rows).for_each(|row| self.push(words, row, narrow.get(row) as u32));
        }
    }

    pub fn finish(self, words: Vec<u64>) -> Codes {
        Codes { words, tail: self }
    }
}

impl Codes {
    /// For each of the first `rows`, the entry of `table` at its code.
    pub fn look_up<T: Copy>(&self, rows: usize, table: &[T]) -> Vec<T> {
        let Tail { word: last, bits } = self.tail;
        let mut found = Vec::with_capacity(rows);
        for mut word in self.words.iter().copied().chain([last]) {
            found.extend((0..(64 / bits).min(rows - found.len())).map(|_| {
                let code = word & ((1 << bits) - 1);
                word >>= bits;
                table[code as usize]
            }));
        }
        found
    }

    #[inline]
    pub fn get(&self, row: usize) -> usize {
        let Tail { word: last, bits } = self.tail;
        let word = self.words.get(row * bits / 64).copied().unwrap_or(last);
        (word >> (row * bits % 64) & ((1 << bits) - 1)) as usize
    }
}
