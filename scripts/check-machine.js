// Tries our assumptions about Studio and the system on a real computer. See docs/testing.md.
import { pathToFileURL } from 'node:url';
import { bundleMachineCheck } from './machine/bundle.js';

await import(pathToFileURL(await bundleMachineCheck()).href);
