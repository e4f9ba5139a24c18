//! Text files in the encodings that Windows, Excel and Chinese editors save.

use std::{fs::File, io::Read, path::Path};

use crate::domain::{
    error::{Error, Result},
    message::message,
};

/// Room for a HAR of thousands of pages.
const LARGEST_MIB: u64 = 1024;

/// The file's bytes, or standard input's for `-`.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error| Error::reading(path, error);
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };
    let mut source = source.take(LARGEST_MIB << 20);
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(unreadable)?;
    if source.limit() == 0 {
        return Err(Error::new(message!("text-too-large", most = LARGEST_MIB)).in_file(path));
    }
    Ok(bytes)
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    decode(&read_bytes(path)?).map_err(|error| error.in_file(path))
}

/// The text, with `\n` line endings and without the marks that editors add.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    Ok(decode_with_encoding(bytes)?.0)
}

/// Like [`decode`], with the name of the encoding that it was read in.
pub(crate) fn decode_with_encoding(bytes: &[u8]) -> Result<(String, &'static str)> {
    let (text, encoding, had_errors) = pubverify_probes::decode(bytes, None);
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\0', '\u{1a}']);
    let is_no_text =
        |letter| letter == '\0' || (had_errors && letter == char::REPLACEMENT_CHARACTER);
    if let Some(at) = text.find(is_no_text) {
        let line = text[..at].matches('\n').count() + 1;
        let encoding = encoding.name();
        return Err(Error::new(message!("text-undecodable", line, encoding)));
    }
    let text = text
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    Ok((text, encoding.name()))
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
            encoding_rs::GB18030.encode(&windows).0.into_owned(),
            utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
        assert_eq!(
            decode(b"title\nCaf\xe9, th\xe9 et cr\xe8me").unwrap(),
            "title\nCafé, thé et crème"
        );
    }

    #[test]
    fn damaged_text_names_its_line() {
        let damaged = ["\u{feff}一二三四五六\n七".as_bytes(), b"\xff"].concat();
        assert!(decode(&damaged).unwrap_err().to_string().contains("line 2"));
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
            assert_eq!(decode(&encoding_rs::GBK.encode(text).0).unwrap(), text);
        }
    }

    #[test]
    fn utf16_with_no_mark_is_refused_with_the_cure() {
        let bytes: Vec<u8> = "url\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(decode(&bytes).unwrap_err().to_string().contains("as UTF-8"));
    }
}
