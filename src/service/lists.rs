//! Lists and result sheets.
