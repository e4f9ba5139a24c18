//! Text files in the encodings that Windows, Excel and Chinese editors save.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, Read},
    path::Path,
};

use jiff::tz::TimeZone;

use super::{Config, location::system_language};
use crate::domain::{
    error::{Error, Result},
    message::{Language, message},
};

const CHINESE_ZONES: &str = "Shanghai Chongqing Chungking Harbin Urumqi Kashgar PRC \
                             Hong_Kong Hongkong Macau Macao Taipei ROC";

/// The most that a file of each kind may hold, in MiB.
#[derive(Clone, Copy)]
pub(crate) enum Largest {
    /// What a person or an agent writes: settings, a post's text, a report.
    Writing = 4,
    /// A snapshot, its input or an envelope.
    Figures = 128,
    /// A list or an export, with the pictures that people paste into workbooks.
    List = 256,
    /// A HAR.
    Recording = 1024,
}

/// The file's bytes, or standard input's for `-`.
pub(crate) fn read_bytes(path: &Path, largest: Largest) -> Result<Vec<u8>> {
    let most = largest as u64;
    let bytes = read_up_to(path, most << 20).map_err(|error| Error::reading(path, error))?;
    bytes.ok_or_else(|| Error::new(message!("text-too-large", most)).in_file(path))
}

/// `None` if there is more than `limit`.
fn read_up_to(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > limit {
            return Ok(None);
        }
        bytes.try_reserve_exact(size as usize)?;
        Box::new(file)
    };
    let size = source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((size as u64 <= limit).then_some(bytes))
}

pub(crate) fn read_text(path: &Path, largest: Largest) -> Result<String> {
    decode(read_bytes(path, largest)?).map_err(|error| error.in_file(path))
}

/// For a file that is read with no configuration at hand, so that the machine's language and zone are the user's.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String> {
    // Finding the zone is slow, and only text that is not UTF-8 needs it.
    let is_chinese =
        str::from_utf8(&bytes).is_err() && is_chinese(system_language(), &TimeZone::system());
    Ok(decode_with_encoding(bytes, is_chinese)?.0)
}

fn is_chinese(language: Language, zone: &TimeZone) -> bool {
    let place = zone
        .iana_name()
        .unwrap_or_default()
        .trim_start_matches("Asia/");
    language == Language::Chinese || CHINESE_ZONES.split(' ').any(|known| known == place)
}

impl Config {
    /// The text of a user's file, and the name of the encoding that it was read in.
    pub(crate) fn decode(&self, bytes: Vec<u8>) -> Result<(String, &'static str)> {
        decode_with_encoding(bytes, is_chinese(self.language, &self.zone))
    }

    pub(crate) fn read_text(&self, path: &Path, largest: Largest) -> Result<String> {
        let decoded = self.decode(read_bytes(path, largest)?);
        Ok(decoded.map_err(|error| error.in_file(path))?.0)
    }
}

/// The text has `\n` line endings, and none of the marks that editors add. UTF-8 is never copied.
fn decode_with_encoding(bytes: Vec<u8>, is_chinese: bool) -> Result<(String, &'static str)> {
    let (text, encoding, had_errors) = pubverify_probes::decode_file(&bytes, is_chinese);
    let encoding = encoding.name();
    let mut text = with_unix_line_ends(match text {
        Cow::Owned(decoded) => decoded.into_bytes(),
        Cow::Borrowed(_) => bytes,
    });
    text.truncate(text.trim_end_matches(['\0', '\u{1a}']).len());
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());

    let garbled = had_errors.then(|| text.find(char::REPLACEMENT_CHARACTER));
    if let Some(at) = garbled.flatten().or_else(|| text.find('\0')) {
        let line = text[..at].matches('\n').count() + 1;
        return Err(Error::new(message!("text-undecodable", line, encoding)));
    }
    Ok((text, encoding))
}

fn with_unix_line_ends(mut utf8: Vec<u8>) -> String {
    let first = utf8.iter().take_while(|&&byte| byte != b'\r').count();
    let mut kept = first;
    for at in first..utf8.len() {
        utf8[kept] = match utf8[at..] {
            [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] => continue,
            [b'\r', ..] => b'\n',
            _ => utf8[at],
        };
        kept += 1;
    }
    utf8.truncate(kept);
    String::from_utf8(utf8).expect("only ASCII was changed")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As for a Chinese user.
    fn decode(bytes: Vec<u8>) -> Result<String> {
        Ok(decode_with_encoding(bytes, true)?.0)
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "链接,标题\nhttps://a.example/1,你好\n";
        let windows = text.replace('\n', "\r\n");
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
        };
        for bytes in [
            format!("\u{feff}{windows}").into_bytes(),
            encoding_rs::GB18030.encode(&windows).0.into_owned(),
            utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        ] {
            assert_eq!(decode(bytes).unwrap(), text);
        }
        assert_eq!(
            decode(b"title\nCaf\xe9, th\xe9 et cr\xe8me".into()).unwrap(),
            "title\nCafé, thé et crème"
        );
    }

    #[test]
    fn every_kind_of_line_end_becomes_one() {
        let text = decode("一\r\n二\r\r\n三\r\r四\n五\r".into()).unwrap();
        assert_eq!(text, "一\n二\n三\n\n四\n五\n");
    }

    #[test]
    fn damaged_text_names_its_line() {
        let damaged = ["\u{feff}一二三四五六\n七".as_bytes(), b"\xff"].concat();
        assert!(decode(damaged).unwrap_err().to_string().contains("line 2"));
    }

    #[test]
    fn a_short_gbk_sheet_is_read() {
        for text in [
            "链接\nhttps://a.example/1\n",
            "链接,标题\nhttps://a.example/1,Hello\n",
            "url,title\nhttps://a.example/1,你好\n",
            "url,title\nhttps://a.example/1,学习笔记\n",
            "日期,粉丝数\n2027-01-05,1474\n",
            "标题,阅读\nHello,1\n",
        ] {
            assert_eq!(
                decode(encoding_rs::GBK.encode(text).0.into()).unwrap(),
                text
            );
        }
    }

    #[test]
    fn utf16_with_no_mark_is_refused_with_the_cure() {
        let bytes: Vec<u8> = "url\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(decode(bytes).unwrap_err().to_string().contains("as UTF-8"));
    }
}
