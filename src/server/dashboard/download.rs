//! A file to save, so that nothing in it is ever one of the dashboard's own pages.

use std::io::{self, Read};

use axum::{
    body::Body,
    response::{IntoResponse, Response},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::domain::words::shortened;

const CHUNK: u64 = 256 << 10;

/// `about` goes into the name, before its ending. The content is sent a piece at a time, since it may be large.
pub(super) fn attachment(
    name: &str,
    about: Option<&str>,
    mut content: impl Read + Send + 'static,
) -> Response {
    let mut disposition = format!("attachment; filename=\"{name}\"");
    if let Some((about, (stem, ending))) = about.zip(name.rsplit_once('.')) {
        let about = shortened(about, 60).replace(|letter: char| !letter.is_alphanumeric(), "-");
        let about = utf8_percent_encode(&about, NON_ALPHANUMERIC);
        disposition += &format!("; filename*=UTF-8''{stem}-{about}.{ending}");
    }
    let chunks = std::iter::from_fn(move || {
        let mut chunk = Vec::new();
        match content.by_ref().take(CHUNK).read_to_end(&mut chunk) {
            Ok(0) => None,
            read => Some(read.map(|_| chunk) as io::Result<_>),
        }
    });
    let headers = [
        ("content-disposition", disposition),
        ("content-type", "application/octet-stream".into()),
    ];
    (
        headers,
        Body::from_stream(futures_util::stream::iter(chunks)),
    )
        .into_response()
}
