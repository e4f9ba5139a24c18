//! Who may change a task.
