const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The kinds of node in the syntax tree that a statement may hold. */
export const NODES = words(`select_stmt compound_select_stmt insert_stmt update_stmt delete_stmt with_clause
  common_table_expr select_clause select_all select_distinct all_columns from_clause join_expr join_on_specification
  join_using_specification indexed_table not_indexed_table where_clause group_by_clause having_clause window_clause
  named_window window_definition partition_by_clause order_by_clause sort_specification sort_direction_asc
  sort_direction_desc limit_clause values_clause insert_clause or_alternate_action default_values upsert_clause
  upsert_action_nothing upsert_action_update index_specification update_clause set_clause column_assignment
  delete_clause returning_clause alias identifier keyword parameter member_expr list_expr paren_expr binary_expr
  prefix_op_expr postfix_op_expr between_expr case_expr case_when case_else cast_expr cast_arg data_type_name
  modified_data_type func_call func_args filter_arg over_arg frame_clause frame_between frame_bound_current_row
  frame_bound_preceding frame_bound_following frame_unbounded frame_exclusion string_literal number_literal
  blob_literal boolean_literal null_literal`);

/** Each reads the clock when it is given 'now', or nothing. */
export const TIMES = words(`date time datetime julianday unixepoch strftime timediff current_date current_time
  current_timestamp`);
export const CHANCES = words('random randomblob');
export const TABLE_FUNCTIONS = words('json_each json_tree jsonb_each jsonb_tree');

/** Built-in functions that change nothing, and read nothing but their arguments. */
export const FUNCTIONS = words(`${[...TIMES, ...CHANCES, ...TABLE_FUNCTIONS].join(' ')} last_insert_rowid
  abs char coalesce concat concat_ws format glob hex if ifnull iif instr length like lower ltrim max min nullif
  octet_length printf quote replace round rtrim sign substr substring trim typeof unhex unicode upper zeroblob

  acos asin atan atan2 ceil ceiling cos degrees exp floor ln log log10 log2 mod pi pow power radians sin sqrt tan trunc

  avg count group_concat string_agg sum total cume_dist dense_rank first_value lag last_value lead nth_value ntile
  percent_rank rank row_number

  json json_array json_array_length json_extract json_group_array json_group_object json_insert json_object json_patch
  json_pretty json_quote json_remove json_replace json_set json_type json_valid`);
