import fs from 'node:fs';
import path from 'node:path';
import { Data, NtExecutable, NtExecutableResource, Resource } from 'resedit';
import { root } from '../root.js';
import { iconPng } from './icon.js';

const ICON_SIZES = [16, 32, 48, 256];

/**
 * Returns node.exe with our name, version and icon, for Explorer, Task Manager and SmartScreen to show. Node's
 * signature is removed: any change breaks it, and a broken signature marks a file as tampered with.
 * @param {Buffer} bytes
 * @returns {Buffer}
 */
export function withOurIdentity(bytes) {
  const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
  const exe = NtExecutable.from(bytes, { ignoreCert: true });
  const resources = NtExecutableResource.from(exe);

  for (const info of Resource.VersionInfo.fromEntries(resources.entries)) {
    for (const language of info.getAllLanguagesForStringValues()) {
      info.removeAllStringValues(language, false);
      info.setStringValues(language, {
        ProductName: 'NarraLeaf Doctor',
        FileDescription: 'NarraLeaf Doctor',
        InternalName: 'narraleaf',
        OriginalFilename: 'narraleaf.exe',
      });
      info.setFileVersion(version, language.lang);
      info.setProductVersion(version, language.lang);
    }
    info.outputToResourceEntries(resources.entries);
  }
  const icons = ICON_SIZES.map((size) => Data.RawIconItem.from(iconPng(size), size, size, 32));
  for (const { id, lang } of Resource.IconGroupEntry.fromEntries(resources.entries)) {
    Resource.IconGroupEntry.replaceIconsForResource(resources.entries, id, lang, icons);
  }
  resources.outputResource(exe);
  return Buffer.from(exe.generate());
}
