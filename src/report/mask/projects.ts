const PLACEHOLDER = /^<project-\d+>$/;

/** Hides project names in a report behind placeholders, `<project-N>`, numbered in order of first appearance. */
export interface Projects {
  /**
   * Returns the placeholder, such as `<project-1>`, for a project's name or folder. A new project gets the next number.
   * To give a name the same placeholder as its folder, pass that placeholder as `ofFolder`.
   */
  readonly placeholderFor: (nameOrFolder: string, ofFolder?: string) => string;
  readonly maskProjectIn: (path: string) => string;
}

export function createProjects(): Projects {
  const placeholders = new Map<string, string>();
  let count = 0;
  return {
    placeholderFor(name, ofFolder = '') {
      if (PLACEHOLDER.test(name) || /^~?[\\/]*$/.test(name)) return name;
      const key = comparable(name);
      const placeholder = PLACEHOLDER.test(ofFolder) ? ofFolder : (placeholders.get(key) ?? `<project-${++count}>`);
      placeholders.set(key, placeholder);
      return placeholder;
    },
    maskProjectIn(path) {
      const ends = [...path.matchAll(/[\\/][^\\/]+/g)].map((part) => part.index + part[0].length);
      const end = ends.findLast((each) => placeholders.has(comparable(path.slice(0, each))));
      return end === undefined ? path : `${placeholders.get(comparable(path.slice(0, end)))}${path.slice(end)}`;
    },
  };
}

/** Normalises a path's slashes and case for comparison, since Claude Code spells one Windows path several ways. */
function comparable(name: string): string {
  return name
    .replaceAll(/[\\/]+/g, '/')
    .replace(/(?<=.)\/$/, '')
    .toLowerCase();
}
