//! Opens an XLS file within the limits. Its reader spells out every tab, and every use of a shared text, at once.

use std::io::{Cursor, Read};

use calamine::{Xls, XlsError, XlsOptions};

use super::budget::{Budget, MOST_CELLS, too_many_cells};
use crate::domain::error::Result;

const SHARED_TEXTS: u16 = 0x00fc;
const CONTINUATION: u16 = 0x003c;
const CELL_OF_SHARED_TEXT: u16 = 0x00fd;

/// `None` for another kind of workbook, or a damaged one.
pub(super) fn open(bytes: &[u8]) -> Result<Option<Xls<Cursor<&[u8]>>>> {
    check_shared_text(&workbook_stream(bytes).unwrap_or_default())?;
    let mut options = XlsOptions::default();
    // Values and formulas are counted apart.
    options.max_cells = 2 * MOST_CELLS;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Err(XlsError::CellLimitExceeded { .. }) => Err(too_many_cells()),
        opened => Ok(opened.ok()),
    }
}

fn workbook_stream(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
    let mut stream = Vec::new();
    let mut limited = file.open_stream("Workbook").ok()?.take(bytes.len() as u64);
    limited.read_to_end(&mut stream).ok()?;
    Some(stream)
}

fn check_shared_text(mut stream: &[u8]) -> Result<()> {
    let mut budget = Budget::default();
    let mut lengths = Vec::new();
    while let Some((kind, data)) = record(&mut stream) {
        if kind == SHARED_TEXTS {
            let mut texts = Texts {
                piece: data.get(8..).unwrap_or_default(),
                stream,
            };
            lengths = std::iter::from_fn(|| texts.next_length()).collect();
        } else if kind == CELL_OF_SHARED_TEXT {
            let index = data.get(6..).and_then(|mut index| number(&mut index, 4));
            let length = index.and_then(|index| lengths.get(index));
            budget.spend_on_text(length.copied().unwrap_or(0))?;
        }
    }
    Ok(())
}

/// Takes a little-endian number off the front.
fn number(bytes: &mut &[u8], width: usize) -> Option<usize> {
    let digits = bytes.split_off(..width)?.iter().rev();
    Some(digits.fold(0, |sum, &digit| sum << 8 | usize::from(digit)))
}

/// Takes a record off the front: its kind and its data.
fn record<'a>(stream: &mut &'a [u8]) -> Option<(u16, &'a [u8])> {
    let kind = number(stream, 2)? as u16;
    let size = number(stream, 2)?;
    Some((kind, stream.split_off(..size)?))
}

/// The table of shared texts, which runs on over several records.
struct Texts<'a> {
    piece: &'a [u8],
    stream: &'a [u8],
}

impl Texts<'_> {
    /// In letters.
    fn next_length(&mut self) -> Option<usize> {
        const IS_WIDE: usize = 1;
        const HAS_PHONETICS: usize = 4;
        const HAS_STYLES: usize = 8;
        if self.piece.is_empty() {
            self.next_piece()?;
        }
        let length = number(&mut self.piece, 2)?;
        let mut flags = number(&mut self.piece, 1)?;
        let mut size_if = |flag: usize, width| match flags & flag {
            0 => Some(0),
            _ => number(&mut self.piece, width),
        };
        let trailer = (4 * size_if(HAS_STYLES, 2)?).checked_add(size_if(HAS_PHONETICS, 4)?)?;

        let mut left = length;
        loop {
            let width = 1 + (flags & IS_WIDE);
            let here = left.min(self.piece.len() / width);
            self.piece = &self.piece[here * width..];
            left -= here;
            if left == 0 {
                break;
            }
            // A text that is cut says its width again.
            self.next_piece()?;
            flags = number(&mut self.piece, 1)?;
        }
        self.skip(trailer)?;
        Some(length)
    }

    fn skip(&mut self, mut count: usize) -> Option<()> {
        while count > self.piece.len() {
            count -= self.piece.len();
            self.next_piece()?;
        }
        self.piece = &self.piece[count..];
        Some(())
    }

    fn next_piece(&mut self) -> Option<()> {
        let (kind, data) = record(&mut self.stream)?;
        (kind == CONTINUATION).then(|| self.piece = data)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use calamine::Reader;

    use super::*;

    fn write_record(stream: &mut Vec<u8>, kind: u16, data: &[u8]) {
        stream.extend(kind.to_le_bytes());
        stream.extend((data.len() as u16).to_le_bytes());
        stream.extend(data);
    }

    /// A workbook whose cells all hold its second text: 6,000 letters, cut where they turn from Latin to Chinese.
    fn workbook(cells: impl Iterator<Item = (u16, u16)>) -> Vec<u8> {
        let (start, end, tab) = (0x0809, 0x000a, 0x0085);
        let mut stream = Vec::new();
        write_record(&mut stream, start, b"\x00\x06\x05\x00");
        let styled_text = b"\x02\x00\x08\x01\x00hi\x01\x00\x00\x00";
        let texts = [
            &b"\x02\0\0\0\x02\0\0\0"[..],
            styled_text,
            b"\x70\x17\x00",
            &[b'a'; 3_000],
        ];
        write_record(&mut stream, SHARED_TEXTS, &texts.concat());
        let chinese = [vec![1], 0x5b57_u16.to_le_bytes().repeat(3_000)];
        write_record(&mut stream, CONTINUATION, &chinese.concat());
        let tab_start = (stream.len() as u32 + 17).to_le_bytes();
        write_record(&mut stream, tab, &[&tab_start[..], b"\0\0\x01\0a"].concat());
        write_record(&mut stream, end, b"");
        write_record(&mut stream, start, b"\x00\x06\x10\x00");
        for (row, column) in cells {
            let cell = [row, column, 0, 1, 0].map(u16::to_le_bytes);
            write_record(&mut stream, CELL_OF_SHARED_TEXT, &cell.concat());
        }
        write_record(&mut stream, end, b"");

        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        let mut part = file.create_stream("Workbook").unwrap();
        part.write_all(&stream).unwrap();
        drop(part);
        file.into_inner().into_inner()
    }

    #[test]
    fn a_few_rows_that_share_a_text_are_read() {
        let bytes = workbook((0..3).map(|row| (row, 0)));
        let mut book = open(&bytes).unwrap().unwrap();
        let text = book.worksheet_range("a").unwrap()[(2, 0)].to_string();
        assert_eq!(text, "a".repeat(3_000) + &"字".repeat(3_000));
    }

    #[test]
    fn a_small_file_that_stands_for_a_huge_one_is_refused_with_the_cure() {
        let refusal = |bytes: Vec<u8>| open(&bytes).err().unwrap().to_string();
        let shared = workbook((0..12_000).map(|row| (row, 0)));
        assert!(refusal(shared).contains("MiB of text"));
        let stray = workbook([(0, 0), (u16::MAX, 255)].into_iter());
        assert!(refusal(stray).contains("far to the right"));
    }
}
