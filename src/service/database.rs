//! Names and opens a database.
