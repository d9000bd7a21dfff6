export interface StudioTool {
  readonly name: string;
  readonly readOnly: boolean;
}

const READS = `
  agent_guide agent_status asset_usage assets_list audio_tracks_list blueprint_list blueprint_node
  blueprint_nodes blueprint_show brand_get character_preview characters_list console_read editor_lock editor_unlock lint
  localization_list localization_status playtest_advance playtest_click playtest_hover playtest_key playtest_screenshot
  playtest_start playtest_stop playtest_variables project_info project_open request_folder_access story_command
  story_commands story_list story_show story_targets test ui_screenshot ui_selection ui_show ui_surfaces
  ui_templates ui_usage ui_widget ui_widgets variables_list voice_list voice_status`;

const WRITES = `
  asset_delete assets_import assets_placeholder blueprint_apply blueprint_remove brand_set build chapter_delete
  chapter_rename character_avatars_autoframe character_delete character_layered_set character_layers_import
  character_upsert localization_set project_create project_settings_set scene_create scene_delete scene_rename
  scene_set_entry story_apply story_rename ui_apply ui_install_standard_screens ui_page_delete ui_page_rename
  ui_page_set_entry ui_patch ui_template_apply variable_delete variable_upsert voice_auto_link voice_link
  voice_settings_set`;

/** Studio's MCP tools as listed in its source code, used when Studio cannot be asked. Newer versions may have more. */
export const BUILT_IN_TOOLS: readonly StudioTool[] = [...toolsIn(READS, true), ...toolsIn(WRITES, false)];

/** The average length of a Studio tool's description: 35,450 characters in total over its 81 built-in tools. */
export const MEAN_DESCRIPTION_CHARACTERS = 438;

function toolsIn(list: string, readOnly: boolean): StudioTool[] {
  return list
    .trim()
    .split(/\s+/)
    .map((name) => ({ name, readOnly }));
}
