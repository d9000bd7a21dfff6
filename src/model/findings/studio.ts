export const studioDetails = {};
