//! Loads a map with the `tiled` crate, which reads only recent XML, trusts every size in it, and says nothing
//! of where a fault is. So each file, XML or JSON, is first checked and rewritten as the XML that it expects.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::attributes::{is_true, open_tag, size_of, write_properties};
use super::cells::{decode_cells, encode_cells};
use super::element::{Element, parse_xml};
use super::json::parse_json;
use super::{file_stem, is_tiled_json, path_beside};
use crate::diagnostic::{Problem, SourceFile, TextPosition};
use crate::level::MAX_SIDE;
use crate::level::import::{MAX_OBJECTS, MAX_WARNINGS, ReadLevelFileFn};

/// In all the layers of a map, or of a world's maps.
const MAX_UNPACKED_CELLS: usize = 1 << 24;
const MAX_LAYERS: usize = 1000;
const MAX_TILESETS: usize = 256;
/// Each object holds a copy of its template.
const MAX_TEMPLATE_BYTES: usize = 64 << 20;
const LAYER_TAGS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];
/// The crate keeps an infinite map in squares of this side.
const CHUNK_SIDE: usize = 16;

pub struct LoadedMap {
    /// A layer's id is its byte in the map's file. An image's source is its path from the project's folder.
    /// A tileset has a count of 0, and lists only the tiles that its file says something about.
    pub map: tiled::Map,
    /// By the object's id.
    pub object_bytes: BTreeMap<u32, usize>,
}

pub struct TiledLoader<'a> {
    pub fetch: ReadLevelFileFn<'a>,
    pub warnings: Vec<Problem>,
    loader: tiled::Loader<tiled::DefaultResourceCache, RewrittenFiles>,
    /// By tag and path: its number among the rewritten files, or `None` if it is missing.
    parts: BTreeMap<(&'static str, String), Option<usize>>,
    cells: usize,
    objects: usize,
    template_bytes: usize,
}

/// The crate knows each by its number, so that it leaves the paths in it as they are.
#[derive(Default)]
struct RewrittenFiles(Vec<Rc<[u8]>>);

#[derive(Debug, thiserror::Error)]
#[error("there is no such file")]
struct NoSuchFile;

impl tiled::ResourceReader for RewrittenFiles {
    type Resource = Cursor<Rc<[u8]>>;
    type Error = NoSuchFile;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, NoSuchFile> {
        let file = path.to_str().and_then(|number| self.0.get(number.parse::<usize>().ok()?));
        file.cloned().map(Cursor::new).ok_or(NoSuchFile)
    }
}

/// One file, as it is being rewritten.
struct Rewrite<'a> {
    source: &'a SourceFile,
    /// From the project's folder.
    path: &'a str,
    text: String,
    is_infinite: bool,
    layers: usize,
    object_bytes: BTreeMap<u32, usize>,
}

impl<'a> TiledLoader<'a> {
    pub fn new(fetch: ReadLevelFileFn<'a>) -> Self {
        let (loader, parts) = (tiled::Loader::with_reader(RewrittenFiles::default()), BTreeMap::new());
        Self { fetch, warnings: Vec::new(), loader, parts, cells: 0, objects: 0, template_bytes: 0 }
    }

    /// `path` is the map's, from the project's folder.
    pub fn load(&mut self, source: &SourceFile, path: &str) -> Result<LoadedMap, Problem> {
        let (root, mut file) = (parse(source, "map")?, Rewrite::new(source, path));
        file.is_infinite = root.get("infinite").is_some_and(is_true);
        check_map(&root, file.is_infinite).map_err(|cause| file.error(&root, cause))?;
        file.open(&root, &[("version", "1"), ("orientation", "orthogonal")], &[])?;
        file.properties(&root);
        self.write_tilesets(&root, &mut file)?;
        self.write_layers(&root, &mut file)?;
        file.close(&root);
        let number = self.keep(file.text);
        let map = self.loader.load_tmx_map(PathBuf::from(number.to_string()));
        self.loader.reader_mut().0[number] = Rc::default();
        let error = |cause| source.error(TextPosition::START, format!("this map cannot be read: {cause}"));
        Ok(LoadedMap { map: map.map_err(error)?, object_bytes: file.object_bytes })
    }

    fn keep(&mut self, text: String) -> usize {
        let files = &mut self.loader.reader_mut().0;
        files.push(text.into_bytes().into());
        files.len() - 1
    }

    fn write_tilesets(&mut self, parent: &Element, file: &mut Rewrite) -> Result<(), Problem> {
        let mut tilesets = Vec::new();
        for tileset in parent.all("tileset") {
            if tilesets.len() == MAX_TILESETS {
                return Err(
                    file.error(tileset, format!("this map is over the limit of {MAX_TILESETS} tilesets"))
                );
            }
            tilesets
                .push((size_of(tileset, "firstgid").map_err(|cause| file.error(tileset, cause))?, tileset));
        }
        tilesets.sort_by_key(|&(first_id, _)| first_id);
        // The crate drops a tile that is in no tileset, and its wall with it.
        if parent.tag == "map" && tilesets.first().is_none_or(|&(first_id, _)| first_id > 1) {
            file.empty_tileset("tiles", 1);
        }
        for (first_id, tileset) in tilesets {
            let Some(path) = tileset.get("source") else {
                file.tileset(tileset)?;
                continue;
            };
            match self.part("tileset", path, tileset, file)? {
                Some(number) => {
                    file.text += &format!("<tileset firstgid=\"{first_id}\" source=\"{number}\"/>")
                }
                None => file.empty_tileset(file_stem(path), first_id),
            }
        }
        Ok(())
    }

    /// The number of the tileset or the template that `user` refers to. `None`, with a warning, if it is missing.
    fn part(
        &mut self,
        tag: &'static str,
        written_path: &str,
        user: &Element,
        file: &Rewrite,
    ) -> Result<Option<usize>, Problem> {
        let key = (tag, path_beside(file.path, written_path));
        if let Some(&number) = self.parts.get(&key) {
            return Ok(number);
        }
        let Some(source) = (self.fetch)(&key.1).transpose()? else {
            let lost =
                if tag == "tileset" { "its tiles have no pictures" } else { "its objects have no size" };
            if self.warnings.len() < MAX_WARNINGS {
                let cause = format!("there is no {tag} `{written_path}`, so {lost}, classes or properties");
                self.warnings.push(file.error(user, cause).into_warning());
            }
            self.parts.insert(key, None);
            return Ok(None);
        };
        let (root, mut part) = (parse(&source, tag)?, Rewrite::new(&source, &key.1));
        if tag == "tileset" {
            part.tileset(&root)?;
        } else {
            let object =
                root.child("object").ok_or_else(|| part.error(&root, "this template has no object"))?;
            // An object with no name and no class is known by its template's file.
            let has_class =
                ["type", "class"].iter().any(|name| object.get(name).is_some_and(|it| !it.is_empty()));
            let name = (!has_class).then(|| ("name", file_stem(&key.1)));
            part.text += "<template>";
            self.write_tilesets(&root, &mut part)?;
            part.object(object, &[], name.as_slice())?;
            part.text += "</template>";
        }
        let number = self.keep(part.text);
        self.parts.insert(key, Some(number));
        Ok(Some(number))
    }

    fn write_layers(&mut self, parent: &Element, file: &mut Rewrite) -> Result<(), Problem> {
        for layer in parent.children.iter().filter(|child| LAYER_TAGS.contains(&&*child.tag)) {
            file.layers += 1;
            if file.layers > MAX_LAYERS {
                return Err(file.error(layer, format!("this map is over the limit of {MAX_LAYERS} layers")));
            }
            file.open(layer, &[("id", &layer.byte.to_string())], &[("width", "0"), ("height", "0")])?;
            file.properties(layer);
            match &*layer.tag {
                "layer" => self.write_cells(layer, file)?,
                "objectgroup" => self.write_objects(layer, file)?,
                "imagelayer" => file.image(layer)?,
                _ => self.write_layers(layer, file)?,
            }
            file.close(layer);
        }
        Ok(())
    }

    fn write_cells(&mut self, layer: &Element, file: &mut Rewrite) -> Result<(), Problem> {
        let Some(data) = layer.child("data") else { return Ok(()) };
        let name = layer.get("name").unwrap_or_default();
        let mut write = |sized: &Element, cells: &Element, file: &mut Rewrite| {
            let side = |name| size_of(sized, name).map_err(|cause| file.error(sized, cause));
            let (cols, rows) = (side("width")?, side("height")?);
            let padded = |side: usize| if file.is_infinite { side.max(CHUNK_SIDE) } else { side };
            self.cells = self.cells.saturating_add(padded(cols).saturating_mul(padded(rows)));
            if self.cells > MAX_UNPACKED_CELLS {
                let cause = format!("the layers unpack to more than the limit of {MAX_UNPACKED_CELLS} cells");
                return Err(file.error(sized, cause));
            }
            let error = |cause| file.error(cells, format!("the layer `{name}` {cause}"));
            encode_cells(&decode_cells(data, &cells.text, cols * rows).map_err(error)?, &mut file.text);
            Ok(())
        };
        file.text += "<data encoding=\"base64\">";
        if file.is_infinite {
            for chunk in data.all("chunk") {
                file.open(chunk, &[], &[("x", "0"), ("y", "0")])?;
                write(chunk, chunk, file)?;
                file.close(chunk);
            }
        } else {
            write(layer, data, file)?;
        }
        file.close(data);
        Ok(())
    }

    fn write_objects(&mut self, layer: &Element, file: &mut Rewrite) -> Result<(), Problem> {
        for object in layer.all("object") {
            self.objects += 1;
            if self.objects > MAX_OBJECTS {
                return Err(
                    file.error(object, format!("this map is over the limit of {MAX_OBJECTS} objects"))
                );
            }
            file.object_bytes.extend(size_of(object, "id").ok().map(|id| (id as u32, object.byte)));
            let Some(path) = object.get("template") else {
                file.object(object, &[], &[])?;
                continue;
            };
            let Some(number) = self.part("template", path, object, file)? else {
                file.object(object, &[], &[("name", file_stem(path))])?;
                continue;
            };
            self.template_bytes += self.loader.reader().0[number].len();
            if self.template_bytes > MAX_TEMPLATE_BYTES {
                let limit = MAX_TEMPLATE_BYTES >> 20;
                return Err(
                    file.error(object, format!("the copies of templates are over the limit of {limit} MiB"))
                );
            }
            file.object(object, &[("template", &number.to_string())], &[])?;
        }
        Ok(())
    }
}

impl<'a> Rewrite<'a> {
    fn new(source: &'a SourceFile, path: &'a str) -> Self {
        Self {
            source,
            path,
            text: String::new(),
            is_infinite: false,
            layers: 0,
            object_bytes: BTreeMap::new(),
        }
    }

    fn error(&self, element: &Element, cause: impl Into<String>) -> Problem {
        self.source.error(self.source.position_at(element.byte), cause)
    }

    fn open(
        &mut self,
        element: &Element,
        overrides: &[(&str, &str)],
        defaults: &[(&str, &str)],
    ) -> Result<(), Problem> {
        self.text += &open_tag(element, overrides, defaults).map_err(|cause| self.error(element, cause))?;
        Ok(())
    }

    fn close(&mut self, element: &Element) {
        self.text.extend(["</", &element.tag, ">"]);
    }

    /// An element with nothing inside it.
    fn leaf(&mut self, element: &Element, defaults: &[(&str, &str)]) -> Result<(), Problem> {
        self.open(element, &[], defaults)?;
        self.close(element);
        Ok(())
    }

    fn properties(&mut self, owner: &Element) {
        if let Some(properties) = owner.child("properties") {
            self.text += "<properties>";
            write_properties(properties, &mut self.text);
            self.close(properties);
        }
    }

    fn image(&mut self, owner: &Element) -> Result<(), Problem> {
        if let Some(image) = owner.child("image")
            && let Some(path) = image.get("source").filter(|path| !path.is_empty())
        {
            self.open(
                image,
                &[("source", &path_beside(self.path, path))],
                &[("width", "0"), ("height", "0")],
            )?;
            self.close(image);
        }
        Ok(())
    }

    fn empty_tileset(&mut self, name: &str, first_id: usize) {
        let name = quick_xml::escape::escape(name);
        let sizes = r#"tilewidth="0" tileheight="0" tilecount="0" columns="0""#;
        self.text += &format!("<tileset firstgid=\"{first_id}\" name=\"{name}\" {sizes}/>");
    }

    fn tileset(&mut self, tileset: &Element) -> Result<(), Problem> {
        let side = |name| size_of(tileset, name).map_err(|cause| self.error(tileset, cause));
        let (width, height) = (side("tilewidth")?, side("tileheight")?);
        let [margin, spacing] = ["margin", "spacing"].map(|name| size_of(tileset, name).unwrap_or(0));
        let sheet_width = tileset.child("image").and_then(|image| size_of(image, "width").ok()).unwrap_or(0);
        let columns = (sheet_width + spacing).saturating_sub(margin) / (width + spacing).max(1);
        // The crate sets memory aside for as many tiles as the count says.
        self.open(tileset, &[("tilecount", "0")], &[("columns", &columns.to_string())])?;
        if width > 0 && height > 0 {
            self.image(tileset)?;
        }
        self.properties(tileset);
        for offset in tileset.all("tileoffset") {
            self.leaf(offset, &[("x", "0"), ("y", "0")])?;
        }
        for tile in tileset.all("tile") {
            self.tile(tile)?;
        }
        self.close(tileset);
        Ok(())
    }

    fn tile(&mut self, tile: &Element) -> Result<(), Problem> {
        self.open(tile, &[], &[("id", "0")])?;
        self.image(tile)?;
        self.properties(tile);
        if let Some(shapes) = tile.child("objectgroup") {
            self.text += "<objectgroup>";
            for shape in shapes.all("object") {
                self.object(shape, &[], &[])?;
            }
            self.close(shapes);
        }
        if let Some(animation) = tile.child("animation") {
            self.text += "<animation>";
            for frame in animation.all("frame") {
                self.leaf(frame, &[("tileid", "0"), ("duration", "0")])?;
            }
            self.close(animation);
        }
        self.close(tile);
        Ok(())
    }

    fn object(
        &mut self,
        object: &Element,
        overrides: &[(&str, &str)],
        defaults: &[(&str, &str)],
    ) -> Result<(), Problem> {
        self.open(object, overrides, defaults)?;
        self.properties(object);
        for shape in &object.children {
            match &*shape.tag {
                "polygon" | "polyline" => self.leaf(shape, &[("points", "0,0")])?,
                "ellipse" | "capsule" | "point" | "text" => self.text += &format!("<{}/>", shape.tag),
                _ => {}
            }
        }
        self.close(object);
        Ok(())
    }
}

/// A file in either format, which must hold a map, a tileset or a template, as `tag` says.
fn parse(source: &SourceFile, tag: &str) -> Result<Element, Problem> {
    let root = match source.text.trim_start().chars().next() {
        Some('<') => parse_xml(source)?,
        Some('{') | None => parse_json(source, tag)?,
        Some(_) if is_tiled_json(&source.text) => parse_json(source, tag)?,
        Some(_) => Element::default(),
    };
    if root.tag == tag {
        return Ok(root);
    }
    // No excerpt, since a map can name any file at all.
    Err(Problem::in_file(&*source.name, format!("this is not a Tiled {tag}")))
}

fn check_map(map: &Element, is_infinite: bool) -> Result<(), String> {
    if let Some(other) = map.get("orientation").filter(|&orientation| orientation != "orthogonal") {
        return Err(format!("this map is {other}, and Gloam plays only orthogonal maps"));
    }
    let (cols, rows) = (size_of(map, "width")?, size_of(map, "height")?);
    if size_of(map, "tilewidth")? == 0 || size_of(map, "tileheight")? == 0 {
        Err("this map's tiles must be at least 1 pixel wide and high".into())
    } else if cols.max(rows) > MAX_SIDE && !is_infinite {
        Err(format!("this map is {cols} by {rows} cells, over the limit of {MAX_SIDE} cells on a side"))
    } else {
        Ok(())
    }
}
