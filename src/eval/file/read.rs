//! From text to weights.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::network::Shape;
use super::{END, FORMAT, SHAPE, VERSION, WeightsError, calibration, names, network};
use crate::board::Pattern;
use crate::eval::network::Network;
use crate::eval::term::Term;
use crate::eval::{Calibration, Weights};
use crate::game::{Color, SparseMap};

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

/// What is wrong, and at which byte.
struct Fault(usize, String);

pub(in crate::eval) fn parse(text: &str) -> Result<Weights, WeightsError> {
    read(text).map_err(|Fault(offset, cause)| {
        let before = text.trim_end().bytes().take(offset);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        WeightsError::Malformed { line, cause }
    })
}

fn read(text: &str) -> Result<Weights, Fault> {
    let mut root = DeTable::parse(text)
        .map_err(|error| {
            let offset = error.span().unwrap_or_default().start;
            let is_cut = text.contains(FORMAT) && !text.contains(&format!("[{END}]"));
            let hint = if is_cut {
                "; the file is cut short"
            } else {
                ""
            };
            Fault(offset, format!("not valid TOML: {}{hint}", error.message()))
        })?
        .into_inner();
    let shape = take_header(&mut root)?;
    let Some(end) = root.remove(END) else {
        let cause = format!("the file is cut short: it does not end with [{END}]");
        return Err(Fault(text.len(), cause));
    };
    if let Some((key, _)) = table(&end)?.iter().next() {
        return Err(fault(key, &format!("is after [{END}]")));
    }

    let network = root
        .remove(network::TABLE)
        .as_ref()
        .map(|entries| read_network(entries, shape))
        .transpose()?;
    let calibration = root.remove(calibration::TABLE);
    let calibration = calibration.as_ref().map(read_calibration).transpose()?;
    let mut reader = Reader::new();
    for (name, value) in &root {
        let mut colors = Color::BOTH.into_iter();
        match colors.find(|color| color.to_string() == name.get_ref().as_ref()) {
            None => reader.add_table(&Color::BOTH, name, value)?,
            Some(color) => {
                for (name, value) in table(value)? {
                    reader.add_table(&[color], name, value)?;
                }
            }
        }
    }
    let tables = Weights::from_fn(|to_move, term| {
        reader.sets[to_move][term.shared().index()].unwrap_or_default()
    });
    Ok((tables.with_network(network)).with_calibration(calibration.unwrap_or(Calibration::NONE)))
}

fn read_calibration(entries: &Value<'_>) -> Result<Calibration, Fault> {
    let mut found = Calibration::NONE;
    for (key, value) in table(entries)? {
        let mut known = calibration::entries(&mut found).into_iter();
        let Some((_, (least, most), place)) = known.find(|it| key.get_ref() == it.0) else {
            return Err(fault(
                key,
                &format!("is no key of [{}]", calibration::TABLE),
            ));
        };
        *place = (number(value).filter(|it| (least..=most).contains(it))).ok_or_else(|| {
            fault(
                key,
                &format!("must be a whole number from {least} to {most}"),
            )
        })?;
    }
    Ok(found)
}

fn read_network(entries: &Value<'_>, shape: Option<Shape>) -> Result<Box<Network>, Fault> {
    let unnamed = || format!("the header names no {SHAPE} for [{}]", network::TABLE);
    let shape = shape.ok_or_else(|| Fault(entries.span().start, unnamed()))?;
    let mut found = None;
    for (key, value) in table(entries)? {
        if key.get_ref() != network::KEY {
            return Err(fault(key, &format!("is no key of [{}]", network::TABLE)));
        }
        let text = value.get_ref().as_str().ok_or("must be a string");
        let network = text.and_then(|text| network::decode(text, shape));
        found = Some(network.map_err(|cause| fault(key, cause))?);
    }
    let cause = || format!("[{}] has no {:?}", network::TABLE, network::KEY);
    found.ok_or_else(|| Fault(entries.span().start, cause()))
}

/// Gives the shape of the network, if the header names or implies one.
fn take_header(root: &mut DeTable<'_>) -> Result<Option<Shape>, Fault> {
    let format = root.remove("format");
    if format.as_ref().and_then(|it| it.get_ref().as_str()) != Some(FORMAT) {
        let cause = format!("not a weights file: expected format = \"{FORMAT}\"");
        return Err(Fault(format.map_or(0, |it| it.span().start), cause));
    }
    let version = root.remove("version");
    let cause = match version.as_ref().and_then(number) {
        Some(1) => return Ok(Some(Shape::Pooled)),
        Some(2..=VERSION) => return root.remove(SHAPE).as_ref().map(read_shape).transpose(),
        Some(other) => {
            format!("the file has version {other}; this program reads versions 1 to {VERSION}")
        }
        None => format!("expected version = {VERSION}"),
    };
    Err(Fault(version.map_or(0, |it| it.span().start), cause))
}

fn read_shape(value: &Value<'_>) -> Result<Shape, Fault> {
    let fault = |cause| Fault(value.span().start, cause);
    let name = value.get_ref().as_str();
    let name = name.ok_or_else(|| fault(format!("the {SHAPE} must be a string")))?;
    let known = Shape::ALL.into_iter().find(|shape| shape.name() == name);
    known.ok_or_else(|| {
        let known = Shape::ALL.map(Shape::name).join(", ");
        fault(format!(
            "the network has the shape {name:.80?}; this program runs {known}"
        ))
    })
}

struct Reader {
    /// By the name of the table, then by key.
    terms: SparseMap<&'static str, SparseMap<String, Term>>,
    sets: [Vec<Option<i16>>; 2],
}

impl Reader {
    fn new() -> Self {
        let mut terms = SparseMap::<_, SparseMap<_, _>>::default();
        for term in Term::all() {
            let table = terms.entry(names::table(term)).or_default();
            table.insert(names::key(term), term.shared());
        }
        Self {
            terms,
            sets: Color::BOTH.map(|_| vec![None; Term::COUNT]),
        }
    }

    fn add_table(
        &mut self,
        colors: &[Color],
        name: &Key<'_>,
        entries: &Value<'_>,
    ) -> Result<(), Fault> {
        let terms = self.terms.get(name.get_ref().as_ref());
        let terms = terms.ok_or_else(|| fault(name, "is no table of weights"))?;
        for (key, value) in table(entries)? {
            let term = terms.get(key.get_ref().as_ref());
            let term = *term.ok_or_else(|| {
                let form = terms.values().next().map_or("", |&it| names::key_form(it));
                fault(key, &format!("is no key of [{name}]: expected {form}"))
            })?;
            let weight = number(value)
                .ok_or_else(|| fault(key, "must be a whole number from -32768 to 32767"))?;
            if term == Term::Segment(Pattern::EMPTY) && weight != 0 {
                return Err(fault(key, "must be 0: empty segments are not counted"));
            }
            for &color in colors {
                let earlier = self.sets[color][term.index()].replace(weight);
                if let Some(other) = earlier.filter(|&earlier| earlier != weight) {
                    let cause = format!("is also given {other}, itself or as its mirror image");
                    return Err(fault(key, &cause));
                }
            }
        }
        Ok(())
    }
}

fn table<'a, 'b>(value: &'a Value<'b>) -> Result<&'a DeTable<'b>, Fault> {
    let table = value.get_ref().as_table();
    table.ok_or_else(|| Fault(value.span().start, "expected a table".to_owned()))
}

fn number(value: &Value<'_>) -> Option<i16> {
    let number = value.get_ref().as_integer()?;
    i16::from_str_radix(number.as_str(), number.radix()).ok()
}

fn fault(key: &Key<'_>, cause: &str) -> Fault {
    Fault(key.span().start, format!("{:.80?} {cause}", key.get_ref()))
}
