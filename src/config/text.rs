//! Text files in the encodings that Windows, Excel and Chinese editors save.

use std::{io::Read, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GB18030, UTF_16BE, UTF_16LE};

use crate::domain::error::{Error, Result, fault};

/// The file's bytes, or standard input's for `-`.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        std::io::stdin().read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
    };
    read.map(|_| bytes)
        .map_err(|error| Error::reading(path, error))
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    decode(&read_bytes(path)?).map_err(|error| error.in_file(path))
}

/// The text, with `\n` line endings and without the marks that editors add.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, had_errors) = encoding_of(bytes).decode(bytes);
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\0', '\u{1a}']);
    if let Some(at) =
        text.find(|letter| letter == '\0' || (had_errors && letter == char::REPLACEMENT_CHARACTER))
    {
        let line = text[..at].matches('\n').count() + 1;
        return Err(fault!(
            "line {line} is not {} text; if this is a text file, save it again as UTF-8",
            encoding.name()
        ));
    }
    Ok(text
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let zeros_at = |parity: usize| {
        bytes
            .iter()
            .skip(parity)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    let (even, odd) = (zeros_at(0), zeros_at(1));
    if even.abs_diff(odd) * 10 > bytes.len() {
        return if odd > even { UTF_16LE } else { UTF_16BE };
    }
    let (sound, broken) = bytes.utf8_chunks().fold((0, 0), |(sound, broken), chunk| {
        (
            sound
                + chunk
                    .valid()
                    .chars()
                    .filter(|letter| !letter.is_ascii())
                    .count(),
            broken + chunk.invalid().len(),
        )
    });
    // Damaged UTF-8 is reported as such, not read as another encoding.
    if broken * 3 <= sound {
        return encoding_rs::UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few Chinese words fit many encodings; accented Latin letters stand alone between ASCII ones.
    let is_chinese = GB18030
        .decode_without_bom_handling_and_without_replacement(bytes)
        .is_some()
        && bytes
            .windows(2)
            .filter(|pair| pair[0] > 0x7f && pair[1] > 0x7f)
            .count()
            * 3
            > bytes.iter().filter(|&&byte| byte > 0x7f).count();
    match detector.guess(is_chinese.then_some(b"cn".as_slice()), Utf8Detection::Deny) {
        guess if is_chinese && guess != encoding_rs::BIG5 => GB18030,
        guess => guess,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "链接,标题\nhttps://a.example/1,你好\n";
        let windows = text.replace('\n', "\r\n");
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
        };
        for bytes in [
            format!("\u{feff}{windows}").into_bytes(),
            GB18030.encode(&windows).0.into_owned(),
            utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
        assert_eq!(
            decode(b"title\nCaf\xe9s and cr\xe8me").unwrap(),
            "title\nCafés and crème"
        );
    }

    #[test]
    fn damaged_text_names_its_line() {
        let damaged = ["一二三四五六\n七".as_bytes(), b"\xff"].concat();
        assert!(decode(&damaged).unwrap_err().to_string().contains("line 2"));
    }
}
