//! The two files that people ask for: a checked list's results, and an export of tasks.

use std::{collections::BTreeSet, path::Path};

use super::{
    CellValue, Destination, Draft, FinishedFile, SheetHead,
    csv::CsvWriter,
    results,
    tasks::{self, Exported},
    xlsx::XlsxWriter,
};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        message::message,
        verdict::Verdict,
    },
    input::list::{ListTable, RowOrigin},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileFormat {
    Csv,
    Xlsx,
    JsonLines,
}

impl FileFormat {
    pub fn of(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str() {
            Some("csv") => Ok(Self::Csv),
            Some("xlsx") => Ok(Self::Xlsx),
            Some("jsonl") => Ok(Self::JsonLines),
            _ => Err(Error::new(message!("sheet-unknown-ending")).in_file(path)),
        }
    }
}

/// Takes a file's rows or lines one by one.
enum RowWriter {
    Sheet(SheetWriter),
    Lines(Draft),
}

enum SheetWriter {
    Csv(Box<CsvWriter>),
    Xlsx(Box<XlsxWriter>, Draft),
}

impl RowWriter {
    fn new(kind: FileFormat, tabs: Vec<SheetHead>, draft: Draft) -> Result<Self> {
        Ok(match kind {
            FileFormat::Csv => Self::Sheet(SheetWriter::Csv(CsvWriter::new(&tabs, draft)?.into())),
            FileFormat::Xlsx => {
                Self::Sheet(SheetWriter::Xlsx(XlsxWriter::new(tabs)?.into(), draft))
            }
            FileFormat::JsonLines => Self::Lines(draft),
        })
    }

    fn finish(self) -> Result<FinishedFile> {
        match self {
            Self::Lines(draft) => draft.finish(),
            Self::Sheet(SheetWriter::Csv(writer)) => writer.finish(),
            Self::Sheet(SheetWriter::Xlsx(writer, mut draft)) => {
                writer.finish(&mut draft)?;
                draft.finish()
            }
        }
    }
}

impl SheetWriter {
    fn write(&mut self, tab: usize, row: &[CellValue]) -> Result<()> {
        match self {
            Self::Csv(writer) => writer.write(tab, row),
            Self::Xlsx(writer, _) => writer.write(tab, row),
        }
    }
}

pub(crate) struct ExportFile<'a> {
    writer: RowWriter,
    labels: BTreeSet<String>,
    has_days: bool,
    config: &'a Config,
}

impl<'a> ExportFile<'a> {
    const TASKS: usize = 0;
    const DAYS: usize = 1;

    /// For `count` tasks that have labels of these names.
    pub fn begin(
        kind: FileFormat,
        count: usize,
        labels: BTreeSet<String>,
        config: &'a Config,
    ) -> Result<Self> {
        let has_days = kind == FileFormat::Xlsx;
        let mut tabs = vec![tasks::task_tab(count, &labels, config)];
        tabs.extend(has_days.then(|| tasks::day_tab(count)));
        Ok(Self {
            writer: RowWriter::new(kind, tabs, Draft::default())?,
            labels,
            has_days,
            config,
        })
    }

    pub fn add(&mut self, task: &Exported) -> Result<()> {
        let sheet = match &mut self.writer {
            RowWriter::Lines(draft) => return draft.write_json_line(&task.view()),
            RowWriter::Sheet(sheet) => sheet,
        };
        sheet.write(
            Self::TASKS,
            &tasks::task_row(task, &self.labels, self.config),
        )?;
        if self.has_days {
            for row in tasks::day_rows(task, self.config.zone()) {
                sheet.write(Self::DAYS, &row)?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<FinishedFile> {
        self.writer.finish()
    }
}

pub(crate) struct ResultsFile {
    kind: FileFormat,
    destination: Destination,
}

impl ResultsFile {
    /// `list` is where the posts come from, which must not be overwritten.
    pub fn reserve(path: &Path, list: Option<&str>) -> Result<Self> {
        let kind = FileFormat::of(path)?;
        let list = list.and_then(|list| Path::new(list).canonicalize().ok());
        if list.is_some() && list == path.canonicalize().ok() {
            return Err(Error::new(message!("sheet-overwrites-list")));
        }
        let destination = Destination::reserve(path)?;
        Ok(Self { kind, destination })
    }

    pub fn begin<'a>(self, parts: &[ListTable], config: &'a Config) -> Result<ResultsWriter<'a>> {
        let mut tabs = Vec::new();
        let mut places = Vec::new();
        for part in parts {
            places.push((tabs.len(), part.table.header.len()));
            if part.length > 0 {
                tabs.push(results::tab(part, config));
            }
        }
        Ok(ResultsWriter {
            writer: RowWriter::new(self.kind, tabs, self.destination.draft())?,
            destination: self.destination,
            places,
            config,
        })
    }
}

/// A [`ResultsFile`] that is being written.
pub(crate) struct ResultsWriter<'a> {
    writer: RowWriter,
    destination: Destination,
    /// For each part of the list, its tab and the number of its own columns.
    places: Vec<(usize, usize)>,
    config: &'a Config,
}

impl ResultsWriter<'_> {
    pub fn add(&mut self, origin: &RowOrigin, result: &Result<Verdict>) -> Result<()> {
        let (tab, width) = self.places[origin.part];
        match (&mut self.writer, result) {
            (RowWriter::Sheet(sheet), _) => {
                sheet.write(tab, &results::row(&origin.row, width, result, self.config))
            }
            (RowWriter::Lines(draft), Ok(verdict)) => draft.write_json_line(verdict),
            (RowWriter::Lines(_), Err(_)) => Ok(()),
        }
    }

    pub fn save(self) -> Result<()> {
        self.destination.save(self.writer.finish()?)
    }
}
