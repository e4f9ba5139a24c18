//! The configuration as its owner wrote it, comments and all, and the keys that a form may change in it.
//!
//! The tables of keys are the whole list. Nothing that names a program, a file or a variable is among them, so a stolen
//! sign-in can run nothing and read no secret.

use std::collections::HashMap;

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use crate::{
    domain::{
        error::{Error, Result},
        message::message,
    },
    input,
};

/// A form's values by key. A key that is left out is blank.
pub(crate) type FormValues = HashMap<String, String>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum SettingKind {
    Text,
    Address,
    Number,
    Flag,
    List,
    /// Never read back, so a blank keeps it.
    Secret,
}

type Keys = &'static [(&'static str, SettingKind)];

const GENERAL: Keys = &[
    ("language", SettingKind::Text),
    ("timezone", SettingKind::Text),
    ("public_url", SettingKind::Text),
];
const NIGHTLY: Keys = &[
    ("at", SettingKind::Text),
    ("weekly_report", SettingKind::Text),
];

/// A kind of `[[table]]`, each of which has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ConfigSection {
    Account,
    Channel,
    Agent,
}

impl ConfigSection {
    pub const ALL: [Self; 3] = [Self::Account, Self::Channel, Self::Agent];

    pub fn key(self) -> &'static str {
        match self {
            Self::Account => "account",
            Self::Channel => "channel",
            Self::Agent => "agent",
        }
    }

    fn keys(self) -> Keys {
        match self {
            Self::Account => &[
                ("platform", SettingKind::Text),
                ("profile", SettingKind::Address),
                ("author", SettingKind::Text),
                ("agent", SettingKind::Text),
                ("follow", SettingKind::Flag),
                ("every_article", SettingKind::Flag),
                ("follower_target", SettingKind::Number),
                ("target_date", SettingKind::Text),
            ],
            Self::Channel => &[
                ("kind", SettingKind::Text),
                ("url", SettingKind::Secret),
                ("secret", SettingKind::Secret),
                ("chat_id", SettingKind::Text),
                ("prefix", SettingKind::Text),
                ("quiet_hours", SettingKind::Text),
                ("from", SettingKind::Text),
                ("to", SettingKind::List),
            ],
            Self::Agent => &[("role", SettingKind::Text)],
        }
    }
}

pub(crate) struct ConfigDocument(DocumentMut);

fn edit_by_hand(key: &str) -> Error {
    Error::new(message!("settings-edit-by-hand", key))
}

fn no_such(name: &str) -> Error {
    Error::new(message!("settings-no-such-entry", name)).not_found()
}

fn is_named(table: &Table, name: &str) -> bool {
    table.get("name").and_then(Item::as_str) == Some(name)
}

fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(shown)).join(", "),
        other => other.clone().decorated("", "").to_string(),
    }
}

fn read(table: &dyn TableLike, keys: Keys) -> FormValues {
    let value = |&(key, kind): &(&str, SettingKind)| {
        let value = table.get(key)?.as_value()?;
        let is_shown = kind != SettingKind::Secret && value.as_bool() != Some(false);
        is_shown.then(|| (key.to_owned(), shown(value)))
    };
    keys.iter().filter_map(value).collect()
}

fn typed(text: &str, kind: SettingKind) -> Result<Value> {
    Ok(match kind {
        SettingKind::Text | SettingKind::Secret => text.into(),
        SettingKind::Address => input::address(text)?.as_str().into(),
        SettingKind::Flag => true.into(),
        SettingKind::List => Array::from_iter(text.split([',', '，']).map(str::trim)).into(),
        SettingKind::Number => {
            let not_a_number = |_| Error::new(message!("settings-not-a-number", text));
            text.parse::<i64>().map_err(not_a_number)?.into()
        }
    })
}

/// A key whose value is as it was shown is not touched, and one that changes keeps the comment beside it.
fn write(table: &mut dyn TableLike, keys: Keys, values: &FormValues) -> Result<()> {
    let before = read(table, keys);
    for &(key, kind) in keys {
        let text = values.get(key).map(|text| text.trim());
        if text == before.get(key).map(String::as_str) {
            continue;
        }
        let Some(text) = text else {
            remove_key(table, key);
            continue;
        };
        let mut value = typed(text, kind)?;
        match table.get_mut(key).and_then(Item::as_value_mut) {
            Some(old) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None => _ = table.insert(key, value.into()),
        }
    }
    Ok(())
}

/// The comments above a key belong to it in the parser's eyes, so they are handed to the table's first key.
fn remove_key(table: &mut dyn TableLike, key: &str) {
    let above = |table: &dyn TableLike, key: &str| {
        let prefix = table.key(key).and_then(|key| key.leaf_decor().prefix());
        prefix.and_then(|raw| raw.as_str()).unwrap_or("").to_owned()
    };
    let comments = above(table, key);
    table.remove(key);
    let first = table.iter().find(|(_, item)| item.is_value());
    let Some(first) = first.map(|(name, _)| name.to_owned()) else {
        return;
    };
    let both = comments + &above(table, &first);
    if let Some(mut first) = table.key_mut(&first) {
        first.leaf_decor_mut().set_prefix(both);
    }
}

impl ConfigDocument {
    /// `text` must have passed as a configuration, whose errors name no secret.
    pub(super) fn parse(text: &str) -> Result<Self> {
        text.parse().map(Self).map_err(|_| edit_by_hand(""))
    }

    pub(super) fn text(&self) -> String {
        self.0.to_string()
    }

    pub fn general(&self) -> FormValues {
        let mut values = read(self.0.as_table(), GENERAL);
        if let Some(nightly) = self.0.get("nightly").and_then(Item::as_table_like) {
            values.extend(read(nightly, NIGHTLY));
        }
        values
    }

    pub(super) fn set_general(&mut self, values: &FormValues) -> Result<()> {
        write(self.0.as_table_mut(), GENERAL, values)?;
        if !values.contains_key("at") {
            return Ok(());
        }
        let nightly = self.0.entry("nightly").or_insert_with(toml_edit::table);
        let nightly = nightly.as_table_like_mut();
        write(
            nightly.ok_or_else(|| edit_by_hand("nightly"))?,
            NIGHTLY,
            values,
        )
    }

    /// Without its secrets.
    pub fn entry(&self, section: ConfigSection, name: &str) -> Result<FormValues> {
        let tables = self.0.get(section.key()).cloned().unwrap_or_default();
        let tables = tables.into_array_of_tables().unwrap_or_default();
        let table = tables.iter().find(|one| is_named(one, name));
        Ok(read(table.ok_or_else(|| no_such(name))?, section.keys()))
    }

    fn tables(&mut self, section: ConfigSection) -> Result<&mut ArrayOfTables> {
        // A list that is written on one line becomes tables.
        if self.0.get(section.key()).is_some_and(Item::is_array) {
            let list = self.0[section.key()].clone();
            remove_key(self.0.as_table_mut(), section.key());
            self.0[section.key()] = list.into_array_of_tables().unwrap_or_default().into();
        }
        let tables = self.0.entry(section.key()).or_insert_with(toml_edit::array);
        let tables = tables.as_array_of_tables_mut();
        tables.ok_or_else(|| edit_by_hand(section.key()))
    }

    pub(super) fn add(
        &mut self,
        section: ConfigSection,
        name: &str,
        values: &FormValues,
    ) -> Result<()> {
        let mut table = Table::new();
        table.insert("name", name.into());
        write(&mut table, section.keys(), values)?;
        self.tables(section)?.push(table);
        Ok(())
    }

    pub(super) fn set(
        &mut self,
        section: ConfigSection,
        name: &str,
        values: &FormValues,
    ) -> Result<()> {
        let mut tables = self.tables(section)?.iter_mut();
        let table = tables.find(|one| is_named(one, name));
        let table = table.ok_or_else(|| no_such(name))?;
        if section == ConfigSection::Channel {
            // A secret goes only to the address that it was given for.
            let outdated: &[&str] = match (values.get("url"), values.get("secret")) {
                (Some(_), _) => &["url_env", "secret_env", "secret"],
                (None, Some(_)) => &["secret_env"],
                (None, None) => &[],
            };
            outdated.iter().for_each(|key| remove_key(table, key));
        }
        write(table, section.keys(), values)
    }

    /// The comments above it move to the end of the file, since they may be about anything.
    pub(super) fn remove(&mut self, section: ConfigSection, name: &str) -> Result<()> {
        let tables = self.tables(section)?;
        let place = tables.iter().position(|one| is_named(one, name));
        let removed = tables.remove(place.ok_or_else(|| no_such(name))?);
        let above = removed.decor().prefix().and_then(|raw| raw.as_str());
        let above = above.filter(|above| above.contains('#')).unwrap_or("");
        let trailing = format!("{}{above}", self.0.trailing().as_str().unwrap_or(""));
        self.0.set_trailing(trailing);
        Ok(())
    }
}
