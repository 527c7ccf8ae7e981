//! Tiled's XML, within limits.

use std::str::FromStr;

use roxmltree::{Document, Error, Node, ParsingOptions};

const DEEPEST_GROUP: usize = 32;
/// Enough for the largest file of tiles, one to a line.
const MOST_NODES: u32 = 4_000_000;

pub fn parse(text: &str) -> Result<Document<'_>, String> {
    // An old map has a DOCTYPE. None declares entities, by which a small file could fill the memory.
    let options = ParsingOptions {
        allow_dtd: !text.contains("<!ENTITY"),
        nodes_limit: MOST_NODES,
        ..Default::default()
    };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(|error| match error {
        Error::NodesLimitReached => "its XML is past the limit of 4 million nodes".into(),
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => "its XML is cut short".into(),
        error => format!("this is not valid XML: {error}"),
    })?;
    let is_too_deep =
        |node: Node<'_, '_>| node.has_tag_name("group") && node.ancestors().nth(DEEPEST_GROUP + 2).is_some();
    if document.descendants().any(is_too_deep) {
        return Err(format!("its groups nest past the limit of {DEEPEST_GROUP} deep"));
    }
    Ok(document)
}

#[derive(Clone)]
pub struct Element<'a>(Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn root(document: &'a Document<'a>, name: &str) -> Result<Self, String> {
        Self(document.root()).child(name).ok_or(format!("this is not a Tiled {name}: it has no <{name}>"))
    }

    pub fn is(&self, name: &str) -> bool {
        self.0.has_tag_name(name)
    }

    pub fn children(&self) -> impl Iterator<Item = Self> + use<'a> {
        self.0.children().filter(Node::is_element).map(Self)
    }

    pub fn child(&self, name: &str) -> Option<Self> {
        self.children().find(|child| child.is(name))
    }

    pub fn text(&self) -> String {
        self.0.children().filter(Node::is_text).filter_map(|part| part.text()).collect()
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        self.0.attribute(name).map(Into::into)
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        self.attribute(name).map(|text| text.trim().parse().map_err(|_| unusable(name, &text))).transpose()
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>, String> {
        self.attribute(name).map(|text| finite(&text).ok_or_else(|| unusable(name, &text))).transpose()
    }
}

pub fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn unusable(name: &str, text: &str) -> String {
    format!("its {name} cannot be {:?}", crate::maps::excerpt(text))
}
