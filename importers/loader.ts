import { ImportError, type Place, type Warn } from './errors.ts';
import { loadModel } from './gltf/load-model.ts';
import { LIMITS } from './limits.ts';
import { endingOf, folderOf, isNative, MODEL_ENDINGS, projectPath, RES } from './paths.ts';
import type { Project } from './project.ts';
import { ReadBudget } from './read-budget.ts';
import { readResourceFile, refuseLfsPointer } from './read-file.ts';
import { checkedReferences } from './references.ts';
import type { ExternalResource, Reference, ResourceFile, StoredProperties, StoredResource } from './resource.ts';
import { decodeText } from './text/decode.ts';
import { readSettings } from './text/sections.ts';
import { asText } from './variant.ts';

export const NOT_IMPORTED = 'Godot has not imported this file. Run `godot --headless --import` in the project.';

/** What a reference leads to, before any other file is parsed. */
export interface ReferenceTarget {
  /** The path that Godot knows it by: `res://hero.png`, or `res://hero.tscn::Animation_x1y2z`. */
  key: string;
  /** For another file this is only what the reference claims, which may be a base class. */
  type: string;
  /** Where it is declared. */
  place: Place;
  /** Set for a resource within the file that refers to it. */
  embedded?: StoredResource;
  /** The project path of another file, if it exists. */
  path?: string;
}

export interface LoadedResource {
  key: string;
  type: string;
  properties: StoredProperties;
  place: Place;
}

export function mainResource({ path, main }: ResourceFile): LoadedResource {
  return { key: path, type: main.type, properties: main.properties, place: { file: path, line: main.line } };
}

/** A setting such as `name.web` replaces `name` in a game that is exported for browsers. Godot 3 says `HTML5`. */
function applyWebOverrides(settings: StoredProperties): void {
  for (const [key, value] of [...settings]) {
    const [name, ...features] = key.split('.');
    if (features.includes('web') || features.includes('HTML5')) settings.set(name, value);
  }
}

/** Reads the files of one conversion, each once, and follows the references between them. */
export class Loader {
  /** The project paths that were read or looked for. */
  readonly dependencies = new Set<string>();
  readonly project: Project;
  readonly warn: Warn;
  readonly #files = new Map<string, ResourceFile>();
  readonly #holders = new Map<Reference, ResourceFile>();
  readonly #targets = new Map<ExternalResource, ReferenceTarget>();
  readonly #settings = new Map<string, StoredProperties>();
  readonly #budget = new ReadBudget();

  constructor(project: Project, warn: Warn) {
    this.project = project;
    this.warn = warn;
  }

  /** A whole file, or `undefined` if there is none. */
  bytes(path: string): Uint8Array | undefined {
    const found = this.project.find(path);
    this.dependencies.add(found ?? path);
    const bytes = found === undefined ? undefined : this.project.files.read(found, LIMITS.fileBytes + 1);
    if (!bytes) return undefined;
    if (bytes.length > LIMITS.fileBytes) {
      throw new ImportError({ file: RES + path }, `the file is over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB.`);
    }
    refuseLfsPointer(bytes, RES + path);
    return bytes;
  }

  /** The start of a file that exists, for one that need not be read whole. */
  head(path: string, maxBytes: number): Uint8Array {
    this.dependencies.add(path);
    const bytes = this.project.files.read(path, maxBytes);
    if (!bytes) throw new ImportError({ file: RES + path }, 'there is no such file.');
    refuseLfsPointer(bytes, RES + path);
    return bytes;
  }

  /** The settings of a `.import` file or of `project.godot`. Conversion can go on without them. */
  settings(path: string): StoredProperties {
    const read = (): StoredProperties => readSettings(decodeText(this.bytes(path) ?? new Uint8Array()), RES + path);
    let settings = this.#settings.get(path);
    if (!settings) {
      settings = this.tolerate(read) ?? new Map();
      if (path === 'project.godot') applyWebOverrides(settings);
      this.#settings.set(path, settings);
    }
    return settings;
  }

  /** Runs a step that the animation can do without, so that a broken file is only a warning. */
  tolerate<Result>(step: () => Result): Result | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof ImportError)) throw error;
      this.warn(error.place, error.reason);
      return undefined;
    }
  }

  /** The file that a caller names, by its `res://` path or its uid. */
  source(name: string): ResourceFile {
    const { project } = this;
    const path = name.startsWith('uid://') ? project.findUid(name, undefined) : project.find(projectPath(name) ?? '..');
    if (path === undefined) throw new ImportError({ file: name }, 'the project has no such file.');
    const file = this.#file(path);
    if (file) return file;
    const isModel = MODEL_ENDINGS.has(endingOf(path));
    throw new ImportError(
      { file: RES + path },
      isModel ? NOT_IMPORTED : 'this is not a Godot scene, resource or model.',
    );
  }

  loadedFiles(): ResourceFile[] {
    return [...this.#files.values()];
  }

  /** The reference must come from a file of this loader's. */
  target(reference: Reference): ReferenceTarget {
    const file = this.#holders.get(reference) as ResourceFile;
    if (reference.type === 'ExtResource') return this.external(file, reference.id);
    const embedded = file.subResources.get(reference.id) as StoredResource;
    const place = { file: file.path, line: embedded.line };
    return { key: `${file.path}::${reference.id}`, type: embedded.type, place, embedded };
  }

  external(file: ResourceFile, id: string): ReferenceTarget {
    const external = file.externals.get(id) as ExternalResource;
    const target = this.#targets.get(external) ?? this.#locate(external, { file: file.path, line: external.line });
    this.#targets.set(external, target);
    return target;
  }

  /** What a path or a uid leads to that is written outside any resource, as in a project setting. */
  targetOfPath(path: string, type: string, place: Place): ReferenceTarget {
    return this.#locate({ type, path }, place);
  }

  /** The file that a target names. `undefined`, after a warning, if it is missing. */
  open(target: ReferenceTarget): ResourceFile | undefined {
    const file = target.path === undefined ? undefined : this.#file(target.path);
    if (target.path === undefined) this.warnMissing(target);
    else if (!file) this.warn({ file: target.key }, NOT_IMPORTED);
    return file;
  }

  load(target: ReferenceTarget): LoadedResource | undefined {
    const { key, type, place, embedded } = target;
    if (embedded) return { key, type, place, properties: embedded.properties };
    const file = this.open(target);
    return file && mainResource(file);
  }

  warnMissing({ key, type, place }: ReferenceTarget): void {
    const kind = MODEL_ENDINGS.has(endingOf(key)) ? 'model' : type;
    const isOutside = projectPath(key) === undefined && !key.startsWith('uid://');
    const fault = isOutside ? 'is outside the project, and is not read' : 'is missing';
    this.warn(place, `the ${kind} ${key} ${fault}.`);
  }

  #locate({ type, path: written, uid }: ExternalResource, place: Place): ReferenceTarget {
    const wanted = projectPath(written, folderOf(place.file.slice(RES.length)));
    const byPath = wanted === undefined ? undefined : this.project.find(wanted);
    const id = written.startsWith('uid://') ? written : uid;
    const byUid = id ? this.project.findUid(id, byPath) : undefined;
    const path = byUid ?? byPath;
    if (byUid === undefined && byPath !== undefined && byPath.normalize() !== wanted?.normalize()) {
      this.warn(place, `${written} is spelled ${RES}${byPath} on disk. Godot finds it only on Windows and macOS.`);
    }
    const known = path ?? wanted;
    if (known !== undefined) this.dependencies.add(known);
    return { key: known === undefined ? written : RES + known, type, place, path };
  }

  /** A scene, a resource or a model. `undefined` if Godot has to import it first. */
  #file(path: string): ResourceFile | undefined {
    let file = this.#files.get(path);
    if (file) return file;
    file = isNative(path) ? this.#readNative(path) : this.#readImported(path);
    if (!file) return undefined;
    for (const reference of checkedReferences(file)) this.#holders.set(reference, file);
    this.#files.set(path, file);
    return file;
  }

  #readNative(path: string): ResourceFile {
    const bytes = this.bytes(path);
    if (!bytes) throw new ImportError({ file: RES + path }, 'there is no such file.');
    return readResourceFile(bytes, RES + path, this.warn, this.#budget);
  }

  /** The engine never loads a model itself, only the scene that its importer made of it. */
  #readImported(path: string): ResourceFile | undefined {
    const settings = this.settings(`${path}.import`);
    const cached = projectPath(asText(settings.get('remap/path')) ?? '');
    const bytes = cached && isNative(cached) ? this.bytes(cached) : undefined;
    if (bytes) return readResourceFile(bytes, RES + path, this.warn, this.#budget);
    return ['glb', 'gltf'].includes(endingOf(path)) ? loadModel(path, settings, this) : undefined;
  }
}
