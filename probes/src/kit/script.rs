//! Reads the data that pages assign to script variables, without running anything.
//!
//! It is JavaScript, not JSON: Nuxt wraps it in a function whose parameters stand for repeated
//! values, and WeChat writes `JsDecode('…')` and `'12' * 1`. Whatever is not such a literal reads
//! as null, so a value is either the page's own or unknown.

use std::collections::HashMap;

use serde_json::{Map, Value};

const DEEPEST: usize = 100;
/// Bounds the memory that one script can claim, however often it repeats a long parameter.
const BUDGET: usize = 96 << 20;
const VALUE_COST: usize = 160;

/// The first value with any content that `script` assigns to `name`.
pub(crate) fn assigned(script: &str, name: &str) -> Option<Value> {
    const MOST_ASSIGNMENTS: usize = 16;
    let assignments = memchr::memmem::find_iter(script.as_bytes(), name).filter_map(|at| {
        let before = script[..at]
            .strip_suffix("window.")
            .unwrap_or(&script[..at]);
        let value = script[at + name.len()..].trim_start().strip_prefix('=')?;
        let is_whole_name = !before.ends_with(|letter| {
            is_name_letter(letter) || matches!(letter, '.' | '&' | '?' | '"' | '\'')
        });
        (is_whole_name && !value.starts_with(['=', '>'])).then_some(value)
    });
    assignments
        .take(MOST_ASSIGNMENTS)
        .filter_map(literal)
        .find(|value| !value.is_null() && value != "")
}

/// The value of the expression that `source` starts with. JSON is such an expression too.
pub(crate) fn literal(source: &str) -> Option<Value> {
    ScriptReader {
        rest: source,
        bound: HashMap::new(),
        depth: 0,
        budget: BUDGET,
    }
    .expression()
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}

struct ScriptReader<'a> {
    rest: &'a str,
    /// The enclosing function's parameters, each with its value and what a copy costs.
    bound: HashMap<&'a str, (Value, usize)>,
    depth: usize,
    budget: usize,
}

impl<'a> ScriptReader<'a> {
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_start();
            let close = match self.rest.get(..2) {
                Some("//") => "\n",
                Some("/*") => "*/",
                _ => return self.rest.chars().next(),
            };
            self.rest = self.rest[2..]
                .split_once(close)
                .map_or("", |(_, after)| after);
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        self.peek();
        self.rest
            .strip_prefix(token)
            .map(|after| self.rest = after)
            .is_some()
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        self.peek();
        let (taken, after) = self.rest.split_at(
            self.rest
                .find(|letter| !keep(letter))
                .unwrap_or(self.rest.len()),
        );
        self.rest = after;
        taken
    }

    fn spend(&mut self, cost: usize) -> Option<()> {
        self.budget.checked_sub(cost).map(|left| self.budget = left)
    }

    fn expression(&mut self) -> Option<Value> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return None;
        }
        let mut value = self.operand()?;
        loop {
            if self.eat("||") {
                let fallback = self.operand()?;
                if value.is_null() || value == "" || value == false {
                    value = fallback;
                }
            } else if self.eat("*") {
                // `'' * 1` is 0 to a browser, but here an empty count stays unknown.
                if self.operand()? != 1 {
                    value = Value::Null;
                }
            } else if self.peek().is_some_and(|next| "+-/%<>=!&?:".contains(next)) {
                self.take_while(|letter| "+-/%<>=!&?:".contains(letter));
                self.operand()?;
                value = Value::Null;
            } else {
                self.depth -= 1;
                return Some(value);
            }
        }
    }

    fn operand(&mut self) -> Option<Value> {
        self.spend(VALUE_COST)?;
        let mut value = match self.peek()? {
            '"' | '\'' | '`' => Value::String(self.string()?),
            '{' => self.object()?,
            '[' => Value::Array(self.list("[", "]")?),
            '(' => self.list("(", ")")?.pop()?,
            '!' => match self.take_while(|letter| letter == '!' || is_name_letter(letter)) {
                "!0" => Value::Bool(true),
                "!1" => Value::Bool(false),
                _ => Value::Null,
            },
            '0'..='9' | '-' | '.' => {
                let digits = self
                    .take_while(|letter| letter.is_ascii_alphanumeric() || "+-.".contains(letter));
                digits.parse().map_or(Value::Null, Value::Number)
            }
            _ => self.named()?,
        };
        loop {
            match self.peek() {
                Some('[') => {
                    let index = self.list("[", "]")?.pop()?.as_u64();
                    value = index
                        .and_then(|index| value.get_mut(index as usize))
                        .map(Value::take)
                        .unwrap_or_default();
                }
                Some('.') => {
                    self.eat(".");
                    value = match (self.take_while(is_name_letter), value) {
                        ("html", Value::String(text)) => htmlize::unescape_attribute(text).into(),
                        _ => Value::Null,
                    };
                }
                Some('(') => drop(self.list("(", ")")?),
                _ => return Some(value),
            }
        }
    }

    fn named(&mut self) -> Option<Value> {
        Some(match self.take_while(is_name_letter) {
            "" => return None,
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            "function" => self.called_function()?,
            "void" | "new" | "typeof" => self.expression().map(|_| Value::Null)?,
            "JsDecode" | "htmlDecode" => match self.list("(", ")")?.pop() {
                Some(Value::String(text)) => htmlize::unescape_attribute(text).into(),
                _ => Value::Null,
            },
            name => {
                let (value, cost) = self.bound.get(name).cloned().unwrap_or_default();
                self.spend(cost)?;
                value
            }
        })
    }

    /// `function (a, b) { …; return VALUE }(1, 2)`: the arguments come last, so they are read first.
    fn called_function(&mut self) -> Option<Value> {
        // Only the outermost function is data; reading nested ones would cost quadratic time.
        const OUTERMOST: usize = 2;
        self.take_while(|letter| letter != '(');
        self.eat("(");
        let parameters = self.take_while(|letter| letter != ')');
        self.eat(")");
        let returned = self.skip_body()?;
        let after_body = self.rest;
        let is_wrapped = self.eat(")");
        let (Some(returned), Some('('), ..=OUTERMOST) = (returned, self.peek(), self.depth) else {
            self.rest = after_body;
            return Some(Value::Null);
        };
        let arguments = self.list("(", ")")?;
        // In `(function () {…})(…)` the caller still has the bracket, then a call, to step over.
        let resume = if is_wrapped { after_body } else { self.rest };
        let costed = arguments.into_iter().map(|value| {
            let cost = value
                .as_str()
                .map_or_else(|| value.to_string().len() * VALUE_COST, str::len);
            (value, cost)
        });
        self.bound = parameters.split(',').map(str::trim).zip(costed).collect();
        self.rest = returned;
        let value = self.expression();
        self.rest = resume;
        value
    }

    /// Steps over a function's body, and gives the source after its own `return`, if it has one.
    fn skip_body(&mut self) -> Option<Option<&'a str>> {
        let mut returned = None;
        let mut open = 0usize;
        loop {
            match self.peek()? {
                '"' | '\'' | '`' => drop(self.string()?),
                letter if is_name_letter(letter) => {
                    if self.take_while(is_name_letter) == "return" && open == 1 {
                        returned = Some(self.rest);
                    }
                }
                letter => {
                    self.rest = &self.rest[letter.len_utf8()..];
                    match letter {
                        '{' => open += 1,
                        '}' if open <= 1 => return Some(returned),
                        '}' => open -= 1,
                        _ => {}
                    }
                }
            }
        }
    }

    fn list(&mut self, open: &str, close: &str) -> Option<Vec<Value>> {
        self.eat(open).then_some(())?;
        let mut items = Vec::new();
        while !self.eat(close) {
            if !self.eat(",") {
                items.push(self.expression()?);
            }
        }
        Some(items)
    }

    fn object(&mut self) -> Option<Value> {
        self.eat("{");
        let mut fields = Map::new();
        while !self.eat("}") {
            let key = match self.peek()? {
                '"' | '\'' => self.string()?,
                _ => self.take_while(is_name_letter).to_owned(),
            };
            self.eat(":").then_some(())?;
            self.spend(VALUE_COST)?;
            fields.insert(key, self.expression()?);
            self.eat(",");
        }
        Some(Value::Object(fields))
    }

    fn string(&mut self) -> Option<String> {
        let mut letters = self.rest.chars();
        let quote = letters.next()?;
        let mut text = String::new();
        let mut high_surrogate = None;
        loop {
            let letter = match letters.next()? {
                '\\' => match letters.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    'b' => '\u{8}',
                    'f' => '\u{c}',
                    '\n' => continue,
                    escape @ ('x' | 'u') => {
                        let (hex, after) =
                            letters
                                .as_str()
                                .split_at_checked(if escape == 'x' { 2 } else { 4 })?;
                        letters = after.chars();
                        let unit = u16::from_str_radix(hex, 16).ok()?;
                        if (0xd800..0xdc00).contains(&unit) {
                            high_surrogate = Some(unit);
                            continue;
                        }
                        let units = high_surrogate.take().into_iter().chain([unit]);
                        char::decode_utf16(units)
                            .last()?
                            .unwrap_or(char::REPLACEMENT_CHARACTER)
                    }
                    other => other,
                },
                letter if letter == quote => break,
                letter => letter,
            };
            text.push(letter);
        }
        self.rest = letters.as_str();
        Some(text)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    #[test]
    fn nuxt_parameters_take_their_arguments() {
        for call in [r#"}(0,"a\u002Fb}",{}));"#, r#"})(0,"a\u002Fb}",{});"#] {
            let script = format!(
                "window.__NUXT__=(function(a,b,c){{c.x=\"return\";return {{views:a,title:b,rank:.5,gone:void 0}}{call}"
            );
            let read = assigned(&script, "__NUXT__");
            assert_eq!(
                read,
                Some(json!({"views": 0, "title": "a/b}", "rank": null, "gone": null}))
            );
        }
    }

    #[test]
    fn wechat_literals_read_in_every_form() {
        let script = r"window.cgiDataNew = { a: JsDecode('x\x26amp;\x0ay\ud83d\ude00'), b: '7' * 1,
            c: '' * 1, d: '8', e: '1' === '1', f: [ ], };";
        let read = assigned(script, "cgiDataNew");
        assert_eq!(
            read,
            Some(json!({"a": "x&\ny😀", "b": "7", "c": "", "d": "8", "e": null, "f": []}))
        );
    }

    #[test]
    fn only_a_whole_name_with_content_counts() {
        let script = "var got_biz = 1; o.biz = 2; if (biz == 3) {} var biz = null; var biz = \"\" || \"Mz\";";
        assert_eq!(assigned(script, "biz"), Some(json!("Mz")));
        assert_eq!(
            assigned("var $d = [{\"a\": 1}][0] || {};", "$d"),
            Some(json!({"a": 1}))
        );
        assert_eq!(assigned("var mid = 1 + end;", "mid"), None);
    }

    #[test]
    fn deep_nesting_and_repeated_parameters_are_bounded() {
        assert_eq!(literal(&"[".repeat(100_000)), None);
        let bomb = format!(
            "(function(a){{return [{}]}}('{}'))",
            "a,".repeat(10_000),
            "x".repeat(100_000)
        );
        assert_eq!(literal(&bomb), None);
    }

    proptest! {
        #![proptest_config(crate::kit::seeded())]
        #[test]
        fn any_string_comes_back_through_either_reader(text in "[^&]{0,40}", number: u64) {
            let quoted = json!(text);
            let nuxt = format!("(function(a,b){{return {{t:a,n:b}}}}({quoted},{number}))");
            prop_assert_eq!(literal(&nuxt), Some(json!({"t": text, "n": number})));
            let wechat = format!("{{t: JsDecode({quoted}), n: '{number}' * 1,}}");
            prop_assert_eq!(literal(&wechat), Some(json!({"t": text, "n": number.to_string()})));
        }

        #[test]
        fn broken_scripts_never_panic(
            source in r#"(function|return|JsDecode|void|[(){}\[\],:;'"\\*|/.!a1 ux汉-]){0,60}"#,
        ) {
            prop_assert_eq!(assigned(&source, "absent"), None);
            drop(literal(&source));
        }
    }
}
