export const pluginDetails = {};
