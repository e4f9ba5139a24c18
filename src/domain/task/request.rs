//! A request to watch a post.
