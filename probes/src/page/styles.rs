//! What a page's own styles keep out of sight: those in `<style>` elements and in `style` attributes.
//!
//! This is no cascade, and scripts may bring an element back. So what it finds casts doubt on a
//! term, and never breaks one.

use std::cell::OnceCell;

use cssparser::{Delimiter, ParseError, Parser, Token};
use foldhash::HashMap;

use super::{Node, Page, Tag, css::Css};

/// Each element is tried against the rules of its own classes and id, and those with neither.
const MOST_RULES_OF_A_NAME: usize = 64;
const LONGEST_SELECTOR: usize = 256;
/// In any unit, an offset of this much is off the screen.
const FAR: f32 = 500.0;

/// The ways to hide, as bits. A rule undoes only the way whose property it sets.
const DISPLAY: u8 = 1;
const VISIBILITY: u8 = 2;
const OPACITY: u8 = 4;
const SIZE_OR_PLACE: u8 = 8;

#[derive(Clone, Copy, Default)]
struct StyleEffect {
    hides: u8,
    shows: u8,
}

struct Rule<'a> {
    order: usize,
    text: &'a str,
    /// Most rules are never tried. `None` for one about a state, such as `:hover`.
    selector: OnceCell<Option<Css>>,
    effect: StyleEffect,
}

#[derive(Default)]
pub(crate) struct Styles<'a> {
    /// By a class or an id that the element itself must have, or under the empty name.
    rules: HashMap<String, Vec<Rule<'a>>>,
    count: usize,
}

impl<'a> Styles<'a> {
    pub fn of(page: &'a Page<'_>) -> Self {
        let mut styles = Self::default();
        for sheet in page.tagged(Tag::Style).filter_map(Node::source_code) {
            styles.read_rules(&mut Parser::new(sheet));
        }
        styles
    }

    /// Whether they hide this very element, and so all that it holds.
    pub fn hide(&self, element: Node<'_>) -> bool {
        let attribute = |name| element.attr(name).unwrap_or("");
        let own = effect(&mut Parser::new(attribute("style")));
        let names = attribute("class")
            .split_ascii_whitespace()
            .take(MOST_RULES_OF_A_NAME)
            .chain([attribute("id"), ""]);
        let rules = names.filter_map(|name| self.rules.get(name)).flatten();
        let is_in_force = |rule: &Rule<'_>| {
            let undoing = rules.clone().filter(|other| other.refines(rule));
            let undone = (undoing.filter(|other| other.matches(element)))
                .fold(own.shows, |ways, other| ways | other.effect.shows);
            rule.effect.hides & !undone != 0
        };
        let mut hiding = rules.clone().filter(|rule| rule.effect.hides != 0);
        own.hides != 0 || hiding.any(|rule| rule.matches(element) && is_in_force(rule))
    }

    fn read_rules(&mut self, parser: &mut Parser<'a>) {
        // The selectors of the open rule, each with its name.
        let mut selectors = Vec::new();
        let (mut start, mut name) = (parser.position(), String::new());
        let mut previous = Token::Comma;
        while let Ok(token) = parser.next_including_whitespace().cloned() {
            let opens_compound = matches!(
                previous,
                Token::WhiteSpace(_) | Token::Delim('>' | '+' | '~')
            );
            match &token {
                Token::Comma | Token::CurlyBracketBlock | Token::Semicolon => {
                    let text = parser.slice_from(start).trim_end_matches([',', '{', ';']);
                    selectors.push((text.trim(), std::mem::take(&mut name)));
                    if token != Token::Comma {
                        let selectors = std::mem::take(&mut selectors);
                        if token == Token::CurlyBracketBlock {
                            self.read_block(selectors, parser);
                        }
                    }
                    parser.skip_whitespace();
                    start = parser.position();
                }
                Token::IDHash(id) => name = id.to_string(),
                Token::Ident(class) if previous == Token::Delim('.') => name = class.to_string(),
                Token::WhiteSpace(_) => {}
                _ if opens_compound => name.clear(),
                _ => {}
            }
            previous = token;
        }
    }

    fn read_block(&mut self, selectors: Vec<(&'a str, String)>, parser: &mut Parser<'a>) {
        let prelude = selectors.first().map_or("", |(text, _)| *text);
        let _ = parser.parse_nested_block(|block| {
            if !prelude.starts_with('@') {
                self.add(selectors, effect(block));
            } else if applies_on_a_desktop(prelude) {
                self.read_rules(block);
            }
            Ok::<_, ParseError<()>>(())
        });
    }

    fn add(&mut self, selectors: Vec<(&'a str, String)>, effect: StyleEffect) {
        self.count += 1;
        for (text, name) in selectors {
            // Only a rule with a name refines one that hides. `:has` may search the whole page.
            let matters = effect.hides != 0 || (effect.shows != 0 && !name.is_empty());
            if !matters || text.len() > LONGEST_SELECTOR || text.contains(":has") {
                continue;
            }
            let rules = self.rules.entry(name).or_default();
            if rules.len() < MOST_RULES_OF_A_NAME {
                rules.push(Rule {
                    order: self.count,
                    text,
                    selector: OnceCell::new(),
                    effect,
                });
            }
        }
    }
}

impl Rule<'_> {
    fn matches(&self, element: Node<'_>) -> bool {
        let selector = (self.selector).get_or_init(|| Css::parse(self.text));
        (selector.as_ref()).is_some_and(|selector| selector.matches(element))
    }

    /// Whether it surely wins over `other`, as `.tab.open` does over `.tab`.
    fn refines(&self, other: &Rule<'_>) -> bool {
        self.text.contains(other.text) && (self.text != other.text || self.order > other.order)
    }
}

fn applies_on_a_desktop(at_rule: &str) -> bool {
    let at_rule = at_rule.to_ascii_lowercase();
    let holds_rules = ["@media", "@supports", "@layer"].map(|name| at_rule.starts_with(name));
    holds_rules.contains(&true) && !at_rule.contains("print") && !at_rule.contains("max-")
}

/// What a list of declarations does to an element.
fn effect(parser: &mut Parser<'_>) -> StyleEffect {
    let (mut effect, mut is_flat, mut is_clipped) = (StyleEffect::default(), false, false);
    while !parser.is_exhausted() {
        let mut declaration = None;
        let _ = parser.parse_until_after(Delimiter::Semicolon, |parser| {
            let property = parser.expect_ident()?.to_ascii_lowercase();
            parser.expect_colon()?;
            declaration = Some((property, parser.next()?.clone()));
            Ok::<_, ParseError<()>>(())
        });
        let Some((property, value)) = declaration else {
            continue;
        };
        let is = |word: &str| matches!(&value, Token::Ident(own) if own.eq_ignore_ascii_case(word));
        let number = match &value {
            Token::Number { value, .. } | Token::Dimension { value, .. } => Some(*value),
            Token::Percentage { unit_value, .. } => Some(*unit_value),
            _ => None,
        };
        let is_tiny = number.is_some_and(|number| number < 0.05)
            || matches!(&value, Token::Dimension { value, unit, .. } if *value <= 1.0 && &**unit == "px");
        let (way, hides) = match property.as_str() {
            "display" => (DISPLAY, is("none")),
            "visibility" => (VISIBILITY, is("hidden") || is("collapse")),
            "opacity" => (OPACITY, is_tiny),
            "font-size" if is_tiny => (SIZE_OR_PLACE, true),
            "color" if is("transparent") => (SIZE_OR_PLACE, true),
            "left" | "right" | "top" | "text-indent" | "margin-left" | "margin-top"
                if number.is_some_and(|number| number <= -FAR) =>
            {
                (SIZE_OR_PLACE, true)
            }
            "width" | "height" | "max-width" | "max-height" => {
                is_flat |= is_tiny;
                continue;
            }
            "overflow" => {
                is_clipped = !is("visible");
                continue;
            }
            _ => continue,
        };
        match hides {
            true => effect.hides |= way,
            false => effect.shows |= way,
        }
    }
    if is_flat && is_clipped {
        effect.hides |= SIZE_OR_PLACE;
    }
    effect
}
