// Studio's tools in Studio's order, with their real arguments. The number after each tool's name is the approximate
// length of its real description.
import {
  anyObject,
  anything,
  boolean,
  choice,
  closedObject,
  each,
  integer,
  listOf,
  mapOf,
  number,
  openObject,
  orNull,
  string,
  usually,
} from './schema.js';

const reads = (name, length, fields = {}) => ({ name, write: false, length, fields });
const writes = (name, length, fields = {}) => ({ name, write: true, length, fields });

const texts = (names) => each(names, string);
const strings = listOf(string);
const off = usually(false, boolean);
const limit = (usual) => ({ limit: usually(usual, integer) });
const page = (usual) => ({ cursor: string, limit: { ...usually(usual, integer), minimum: 1, maximum: 500 } });
const size = { width: usually(1920, integer), height: usually(1080, integer) };
const oneAsset = { 'asset!': string, type: choice('image audio video font json model other') };
const wholeDocument = { 'source!': string, baseRevision: integer, dryRun: off };
const layered = { entranceTransform: orNull(choice('framed standing'), anyObject), confirmSwitch: off, dryRun: off };
const pointer = { ...texts('element! surface'), index: integer, at: anyObject };
const takeStatus = choice('linked approved');

const playerDefaults = closedObject({
  ...each('cps textRevealDuration gameSpeed autoForwardDelay skipDelay skipInterval voiceFadeDuration', number),
  ...each('globalVolume bgmVolume soundVolume voiceVolume', number),
  ...each('autoForward showDialog skip skipReadText muteOnWindowBlur', boolean),
  voiceEndMode: choice('stop fade none'),
});

const character = {
  ...texts('id name nameColor defaultPose'),
  ...each('group defaultAvatar', orNull(string)),
  nicknames: strings,
  poses: listOf(openObject(texts('name! asset!'))),
  avatars: mapOf(orNull(string)),
  avatarAxes: orNull(strings),
  confirmSwitch: off,
  entranceTransform: orNull(
    choice('framed standing'),
    closedObject({
      ...each('zoom scaleX scaleY', number),
      position: closedObject(each('xalign yalign xoffset yoffset', number)),
    }),
  ),
  behaviours: orNull(closedObject(each('startSpeaking stopSpeaking', orNull(strings)))),
};

const patchStep = openObject({
  'op!': choice('add set layout move rename delete instantiate setting'),
  ...texts('element parent type name id component key'),
  ...each('x y width height', number),
  index: integer,
  props: anyObject,
  params: mapOf(anything),
  value: anything,
});

export const CATALOGUE = [
  reads('agent_status', 165),
  reads('agent_guide', 750, texts('chapter')),
  reads('request_folder_access', 710, { 'paths!': strings, reason: string }),
  writes('project_create', 1400, {
    ...texts('name! dir appId'),
    template: usually('skeleton', choice('skeleton empty')),
    leaveOut: listOf(choice('story characters files')),
    language: usually('en', string),
    languages: strings,
    ...size,
  }),
  reads('project_open', 80, texts('path!')),
  reads('project_info', 215),
  writes('project_settings_set', 590, {
    name: string,
    ...each('width height', integer),
    ...each('languages removeLanguages', strings),
    playerDefaults,
  }),
  reads('assets_list', 140, { type: choice('image audio video font json text model'), query: string, ...limit(200) }),
  writes('assets_import', 810, {
    ...each('paths! names', strings),
    type: choice('image audio video font'),
    folder: string,
  }),
  writes('asset_delete', 450, oneAsset),
  reads('asset_usage', 310, oneAsset),
  writes('assets_placeholder', 235, { ...texts('name! caption folder'), ...size, color: usually('#40a8c4', string) }),
  reads('characters_list', 1240),
  writes('character_upsert', 1838, character),
  writes('character_layered_set', 1190, {
    'character!': string,
    'axes!': listOf(closedObject({ ...texts('name! default'), 'tags!': strings })),
    'layers!': listOf(
      closedObject({ 'name!': string, ...each('axis asset', orNull(string)), options: mapOf(orNull(string)) }),
    ),
    ...layered,
  }),
  writes('character_layers_import', 740, {
    ...texts('character! prefix folder psd'),
    ...each('assets order', strings),
    blendModes: mapOf(choice('merge skip')),
    axes: mapOf(strings),
    defaults: mapOf(string),
    ...layered,
  }),
  reads('character_preview', 510, {
    ...texts('character! pose'),
    look: { oneOf: [mapOf(string), strings] },
    maxSize: { ...usually(768, integer), minimum: 64, maximum: 2048 },
  }),
  writes('character_avatars_autoframe', 990, { character: string, overwrite: off }),
  reads('variables_list', 85),
  writes('variable_upsert', 370, {
    ...texts('id name description'),
    valueType: choice('number boolean string'),
    scope: usually('saved', choice('saved persistent')),
    defaultValue: anything,
  }),
  writes('variable_delete', 250, texts('variable!')),
  reads('audio_tracks_list', 155),
  reads('story_commands', 195, texts('query category')),
  reads('story_command', 75, texts('token!')),
  reads('story_targets', 290, texts('query')),
  reads('story_list', 80),
  reads('story_show', 350, texts('scene! story')),
  writes('story_apply', 750, wholeDocument),
  writes('scene_create', 390, texts('name! story chapter after')),
  writes('scene_rename', 170, texts('scene! name! story')),
  writes('story_rename', 185, texts('story name!')),
  writes('chapter_rename', 130, texts('chapter! name! story')),
  writes('chapter_delete', 185, texts('chapter! story')),
  writes('scene_set_entry', 70, texts('scene! story')),
  writes('scene_delete', 225, texts('scene! story')),
  writes('character_delete', 225, texts('character!')),
  reads('ui_widgets', 180, { insertable: boolean, surfaceKind: choice('appSurface stageSurface'), slot: string }),
  reads('ui_widget', 125, texts('type!')),
  reads('ui_usage', 180, { ...texts('type! prop'), ...limit(3), ...each('shallow fromProject', boolean) }),
  reads('ui_surfaces', 125, texts('query')),
  reads('ui_show', 830, {
    ...texts('surface component'),
    compact: usually(true, boolean),
    offset: { ...usually(0, integer), minimum: 0 },
    full: off,
  }),
  reads('ui_selection', 150),
  reads('ui_screenshot', 620, {
    ...texts('surface component element'),
    state: choice('hovered active focused selected disabled'),
    maxSize: usually(1280, integer),
  }),
  writes('ui_apply', 350, wholeDocument),
  writes('ui_patch', 940, { 'surface!': string, 'ops!': listOf(patchStep), baseRevision: integer, dryRun: off }),
  writes('ui_page_rename', 165, texts('page! name!')),
  writes('ui_page_delete', 290, texts('page!')),
  writes('ui_page_set_entry', 115, texts('page!')),
  writes('ui_install_standard_screens', 1070, { replace: off, dryRun: off }),
  reads('ui_templates', 320),
  writes('ui_template_apply', 360, texts('template!')),
  reads('brand_get', 165),
  writes('brand_set', 130, { colors: mapOf(string), fonts: strings }),
  reads('blueprint_nodes', 125, { ...texts('query category owner widget'), ...limit(60) }),
  reads('blueprint_node', 65, texts('type!')),
  reads('blueprint_list', 135, { query: string, all: boolean }),
  reads('blueprint_show', 440, texts('blueprint!')),
  writes('blueprint_apply', 180, wholeDocument),
  writes('blueprint_remove', 310, { 'blueprint!': string, dryRun: off }),
  reads('localization_status', 530, texts('language')),
  reads('localization_list', 620, {
    ...texts('language! story scene page query'),
    origin: choice('story names interface keys plugins'),
    status: choice('missing stale machine translated reviewed todo unreviewed'),
    ...page(200),
  }),
  writes('localization_set', 890, {
    'language!': string,
    'entries!': listOf(
      openObject({ ...texts('unitId! target! note rev'), status: choice('machine translated reviewed') }),
    ),
    dryRun: off,
  }),
  reads('voice_status', 420, texts('language')),
  reads('voice_list', 400, {
    ...texts('language! story scene character query'),
    status: choice('missing linked approved stale todo'),
    unlinkedOnly: boolean,
    ...page(200),
  }),
  writes('voice_link', 520, {
    'language!': string,
    'links!': listOf(openObject({ ...texts('unitId! asset note'), status: takeStatus })),
    dryRun: off,
  }),
  writes('voice_auto_link', 770, {
    ...texts('language! assetFolder assetQuery story scene'),
    relink: off,
    status: usually('linked', takeStatus),
    dryRun: off,
  }),
  writes('voice_settings_set', 520, {
    ...each('languages removeLanguages', strings),
    namingPattern: string,
    voiceChoices: boolean,
  }),
  reads('lint', 395, { severity: usually('warning', choice('error warning info')), rule: string, ...page(150) }),
  reads('test', 380, texts('id!')),
  reads('playtest_start', 1000, { scene: string, row: integer }),
  reads('playtest_advance', 1130, { steps: usually(1, integer), choice: integer }),
  reads('playtest_screenshot', 520, {
    maxSize: usually(1280, integer),
    view: usually('screen', choice('screen stage')),
  }),
  reads('playtest_click', 1050, pointer),
  reads('playtest_hover', 360, pointer),
  reads('playtest_key', 560, { 'key!': string, ...each('shift ctrl alt meta', boolean), holdMs: integer }),
  reads('playtest_variables', 300, texts('query')),
  reads('playtest_stop', 25),
  reads('editor_lock', 590, { 'editor!': choice('story interface') }),
  reads('editor_unlock', 100, { editor: choice('story interface') }),
  reads('console_read', 240, { channel: string, level: choice('debug info warning error'), ...limit(100) }),
  writes('build', 215, { target: usually('current', choice('current windows macos linux web')), output: string }),
];
