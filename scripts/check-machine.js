// Checks this project's assumptions about Studio and the operating system on a real computer. See docs/testing.md.
import { pathToFileURL } from 'node:url';
import { bundleMachineCheck } from './machine/bundle.js';

await import(pathToFileURL(await bundleMachineCheck()).href);
