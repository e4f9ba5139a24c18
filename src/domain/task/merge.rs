//! Two tasks of one post.
