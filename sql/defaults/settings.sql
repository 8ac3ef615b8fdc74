INSERT INTO settings (name, value, notes) VALUES
('delta_mode', 'patch', 'patch keeps what a delta record leaves out; replace drops it.'),
('stamp_time_zone', 'UTC', 'The zone of the stamps in file names, such as America/New_York.'),
('item_number_fields', 'ItemLegacyPIMItemNo', 'Item# is the first of these that the item itself has.'),
('category_id_fields', 'ChannelNodeID', 'A category''s id is the first of these that its node has.'),
('media_file_fields', 'ResourceFilename', 'A file name is the first of these that its resource has.'),
('bundle_link_types', 'ItemBundle, ProductBundle', 'These links go to bundles.csv, and others to references.csv.'),
('ignored_link_types', 'ProductItem', 'These links go to neither file.'),
('encoding', 'utf-8', 'Such as utf-8, cp1252 or utf-16-le.'),
('bom', 'false', 'true starts each file with a byte order mark; false does not.'),
('delimiter', ',', 'One punctuation mark, or tab.'),
('quote_character', '"', 'One punctuation mark, other than the delimiter.'),
('quoting', 'minimal', 'minimal quotes the cells that need it; all quotes every cell.'),
('line_ending', 'crlf', 'crlf or lf.'),
('all_units', '', 'For the target all: the units that it is built from.'),
('all_configuration_unit', '', 'For the target all: the unit whose configuration it uses.')
ON CONFLICT (name) DO NOTHING;
