//! Finding the separators in a line, 64 bytes at a time. Cells of genotypes are only a byte or two
//! long, so a search that starts afresh for each would take most of a reader's time.

use std::ops::Range;

use wide::u8x16;

const BLOCK: usize = 64;

/// Where each piece of `line` between `separators` lies, empty ones included.
#[inline]
pub fn pieces<const N: usize>(line: &str, separators: [u8; N]) -> impl Iterator<Item = Range<usize>> + Clone {
    let line = line.as_bytes();
    let (mut start, mut block, mut marks) = (0, 0, marks_of(line, separators));
    std::iter::from_fn(move || {
        while marks == 0 && block + BLOCK < line.len() {
            block += BLOCK;
            marks = marks_of(&line[block..], separators);
        }
        let end = if marks == 0 { line.len() } else { block + marks.trailing_zeros() as usize };
        marks &= marks.wrapping_sub(1);
        let piece = std::mem::replace(&mut start, end + 1)..end;
        (piece.start <= end).then_some(piece)
    })
}

/// The words of a line, also after a trip through a spreadsheet.
#[inline]
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    pieces(line, *b" \t,;\"").filter(|piece| !piece.is_empty()).map(|piece| &line[piece])
}

/// A bit for each separator in the first block of `bytes`.
fn marks_of<const N: usize>(bytes: &[u8], separators: [u8; N]) -> u64 {
    let block = bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; BLOCK];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    });
    block.as_chunks().0.iter().rfold(0, |marks, &lanes| {
        let is_at = |separator| u8x16::from_array(lanes).simd_eq(u8x16::splat(separator));
        let found = separators.into_iter().fold(u8x16::splat(0), |found, separator| found | is_at(separator));
        marks << 16 | u64::from(found.to_bitmask())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn pieces_are_those_of_a_plain_split() {
        let text = "a,,é;bb,".repeat(10) + &"c".repeat(150) + ";,";
        for line in (0..=text.len()).filter_map(|end| text.get(..end)) {
            assert!(
                super::pieces(line, *b",;").map(|piece| &line[piece]).eq(line.split([',', ';'])),
                "{line}"
            );
        }
    }
}
