CREATE TABLE `accounts` (
	`id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`email` varchar(254) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`name` varchar(200) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL DEFAULT '',
	`password_hash` varchar(200) character set utf8mb4 collate utf8mb4_bin,
	`role` enum('shopper','admin') NOT NULL DEFAULT 'shopper',
	`kind` enum('real','demo','test') NOT NULL DEFAULT 'real',
	`rehearsal_id` varchar(36) character set utf8mb4 collate utf8mb4_bin,
	`locale` enum('en','zh') NOT NULL DEFAULT 'en',
	`session_version` int unsigned NOT NULL DEFAULT 0,
	`created_at` datetime(3) NOT NULL,
	`verified_at` datetime(3),
	`blocked_at` datetime(3),
	`deleted_at` datetime(3),
	CONSTRAINT `accounts_id` PRIMARY KEY(`id`),
	CONSTRAINT `accounts_email_unique` UNIQUE(`email`)
);
--> statement-breakpoint
CREATE TABLE `mailed_codes` (
	`email` varchar(254) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`seed` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`guesses` int unsigned NOT NULL DEFAULT 0,
	`expires_at` datetime(3) NOT NULL,
	CONSTRAINT `mailed_codes_email` PRIMARY KEY(`email`)
);
--> statement-breakpoint
CREATE TABLE `saved_addresses` (
	`account_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`address` text character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`used_at` datetime(3) NOT NULL,
	CONSTRAINT `saved_addresses_account_id_id_pk` PRIMARY KEY(`account_id`,`id`)
);
--> statement-breakpoint
CREATE TABLE `admin_tokens` (
	`id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`hash` varchar(64) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`name` varchar(100) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`account_id` varchar(36) character set utf8mb4 collate utf8mb4_bin,
	`created_at` datetime(3) NOT NULL,
	`last_used_at` datetime(3),
	`revoked_at` datetime(3),
	CONSTRAINT `admin_tokens_id` PRIMARY KEY(`id`),
	CONSTRAINT `admin_tokens_hash_unique` UNIQUE(`hash`)
);
--> statement-breakpoint
CREATE TABLE `changes` (
	`id` bigint unsigned AUTO_INCREMENT NOT NULL,
	`actor_kind` varchar(16) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`actor_name` varchar(254) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`account_id` varchar(36) character set utf8mb4 collate utf8mb4_bin,
	`action` varchar(64) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`subject` varchar(254) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`detail` text character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`at` datetime(3) NOT NULL,
	CONSTRAINT `changes_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `picture_files` (
	`picture_id` varchar(32) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`width` int unsigned NOT NULL,
	`webp` mediumblob NOT NULL,
	CONSTRAINT `picture_files_picture_id_width_pk` PRIMARY KEY(`picture_id`,`width`)
);
--> statement-breakpoint
CREATE TABLE `pictures` (
	`id` varchar(32) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`created_at` datetime(3) NOT NULL,
	CONSTRAINT `pictures_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `products` (
	`id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`version` int unsigned NOT NULL DEFAULT 0,
	`title` varchar(200) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`description` mediumtext character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`picture_ids` text character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`demo` boolean NOT NULL DEFAULT false,
	`created_at` datetime(3) NOT NULL,
	`archived_at` datetime(3),
	CONSTRAINT `products_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `variants` (
	`id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`product_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`position` int unsigned NOT NULL,
	`sku` varchar(64) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`name` varchar(200) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`list_price` bigint unsigned NOT NULL,
	`currency` varchar(3) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`archived_at` datetime(3),
	CONSTRAINT `variants_id` PRIMARY KEY(`id`),
	CONSTRAINT `variants_sku_unique` UNIQUE(`sku`)
);
--> statement-breakpoint
CREATE TABLE `claims` (
	`sale_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`buyer_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`claim_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`segment` int unsigned NOT NULL,
	`version` bigint unsigned NOT NULL,
	`item_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`quantity` int unsigned NOT NULL,
	`units` int unsigned NOT NULL,
	`state` enum('entered','standby','ordered','refused') NOT NULL,
	`code` enum('not_open','paused','closed','sold_out','limit_reached','blocked','busy','line_ended','left','switched','not_drawn','failed'),
	`place` bigint unsigned,
	`receipt` varchar(32) character set utf8mb4 collate utf8mb4_bin,
	`order_id` varchar(36) character set utf8mb4 collate utf8mb4_bin,
	`order_end` enum('expired','cancelled','refunded'),
	`strike` enum('lapse','cancel'),
	`admitted_at` datetime(3) NOT NULL,
	CONSTRAINT `claims_sale_id_buyer_id_claim_id_pk` PRIMARY KEY(`sale_id`,`buyer_id`,`claim_id`)
);
--> statement-breakpoint
CREATE TABLE `set_aside_entries` (
	`sale_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`segment` int unsigned NOT NULL,
	`entry_id` varchar(41) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`buyer_id` varchar(36) character set utf8mb4 collate utf8mb4_bin,
	`entry` varchar(1000) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`fault` varchar(500) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`at` datetime(3) NOT NULL,
	CONSTRAINT `set_aside_entries_sale_id_segment_entry_id_pk` PRIMARY KEY(`sale_id`,`segment`,`entry_id`)
);
--> statement-breakpoint
CREATE TABLE `credit_balances` (
	`account_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`currency` varchar(3) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`balance` bigint unsigned NOT NULL,
	CONSTRAINT `credit_balances_account_id_currency_pk` PRIMARY KEY(`account_id`,`currency`)
);
--> statement-breakpoint
CREATE TABLE `credit_entries` (
	`id` bigint unsigned AUTO_INCREMENT NOT NULL,
	`account_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`currency` varchar(3) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`amount` bigint NOT NULL,
	`kind` enum('granted','spent','refunded','demo') NOT NULL,
	`reference` varchar(150) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`order_id` varchar(36) character set utf8mb4 collate utf8mb4_bin,
	`note` varchar(200) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL DEFAULT '',
	`at` datetime(3) NOT NULL,
	CONSTRAINT `credit_entries_id` PRIMARY KEY(`id`),
	CONSTRAINT `credit_entries_once` UNIQUE(`account_id`,`kind`,`reference`)
);
--> statement-breakpoint
CREATE TABLE `outbox` (
	`id` bigint unsigned AUTO_INCREMENT NOT NULL,
	`kind` varchar(32) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`priority` int unsigned NOT NULL,
	`account_id` varchar(36) character set utf8mb4 collate utf8mb4_bin,
	`payload` text character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`due_at` datetime(3) NOT NULL,
	`stale_at` datetime(3),
	`attempts` int unsigned NOT NULL DEFAULT 0,
	CONSTRAINT `outbox_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `pay_reminders` (
	`order_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	CONSTRAINT `pay_reminders_order_id` PRIMARY KEY(`order_id`)
);
--> statement-breakpoint
CREATE TABLE `sale_reminders` (
	`sale_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`account_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`reminded_of` datetime(3),
	CONSTRAINT `sale_reminders_sale_id_account_id_pk` PRIMARY KEY(`sale_id`,`account_id`)
);
--> statement-breakpoint
CREATE TABLE `order_events` (
	`id` bigint unsigned AUTO_INCREMENT NOT NULL,
	`order_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`kind` varchar(32) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`detail` text character set utf8mb4 collate utf8mb4_unicode_ci,
	`at` datetime(3) NOT NULL,
	CONSTRAINT `order_events_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `order_marks` (
	`kind` enum('recipient','tracking','flag','transfer') NOT NULL,
	`term` varchar(100) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`number` bigint unsigned NOT NULL,
	CONSTRAINT `order_marks_kind_term_number_pk` PRIMARY KEY(`kind`,`term`,`number`)
);
--> statement-breakpoint
CREATE TABLE `orders` (
	`number` bigint unsigned AUTO_INCREMENT NOT NULL,
	`id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`sale_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`item_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`buyer_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`claim_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`source` enum('claim','standby','draw') NOT NULL,
	`state` enum('unpaid','paid','shipped','expired','cancelled','refunded') NOT NULL,
	`quantity` int unsigned NOT NULL,
	`units_taken` int unsigned NOT NULL,
	`allocation` text character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`unit_price` bigint unsigned NOT NULL,
	`shipping_fee` bigint unsigned NOT NULL,
	`total` bigint unsigned NOT NULL,
	`refunded` bigint unsigned NOT NULL DEFAULT 0,
	`currency` varchar(3) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`created_at` datetime(3) NOT NULL,
	`pay_by` datetime(3) NOT NULL,
	`release_at` datetime(3),
	`end_reason` varchar(32) character set utf8mb4 collate utf8mb4_bin,
	`method` enum('credit','manual','stripe'),
	`payment_id` varchar(36) character set utf8mb4 collate utf8mb4_bin,
	`reported_at` datetime(3),
	`paid_at` datetime(3),
	`address` text character set utf8mb4 collate utf8mb4_unicode_ci,
	`address_key` varchar(22) character set utf8mb4 collate utf8mb4_bin,
	`carrier` varchar(100) character set utf8mb4 collate utf8mb4_unicode_ci,
	`tracking_number` varchar(100) character set utf8mb4 collate utf8mb4_unicode_ci,
	`shipped_at` datetime(3),
	`flag` varchar(32) character set utf8mb4 collate utf8mb4_bin,
	CONSTRAINT `orders_number` PRIMARY KEY(`number`),
	CONSTRAINT `orders_id_unique` UNIQUE(`id`)
);
--> statement-breakpoint
CREATE TABLE `payments` (
	`id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`order_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`method` enum('credit','manual','stripe') NOT NULL,
	`state` enum('open','closing','closed','received') NOT NULL,
	`amount` bigint unsigned NOT NULL,
	`currency` varchar(3) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`provider_id` varchar(255) character set utf8mb4 collate utf8mb4_bin,
	`url` mediumtext character set utf8mb4 collate utf8mb4_unicode_ci,
	`reference` varchar(255) character set utf8mb4 collate utf8mb4_bin,
	`created_at` datetime(3) NOT NULL,
	`ends_at` datetime(3) NOT NULL,
	`due_at` datetime(3),
	`received_at` datetime(3),
	CONSTRAINT `payments_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `refunds` (
	`id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`order_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`payment_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`kind` enum('refund','returned','outside') NOT NULL,
	`request_id` varchar(255) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`method` enum('credit','manual','stripe') NOT NULL,
	`state` enum('sending','by_hand','failed','done') NOT NULL,
	`amount` bigint unsigned NOT NULL,
	`currency` varchar(3) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`round` int unsigned NOT NULL,
	`failure` varchar(200) character set utf8mb4 collate utf8mb4_unicode_ci,
	`created_at` datetime(3) NOT NULL,
	`due_at` datetime(3),
	`done_at` datetime(3),
	CONSTRAINT `refunds_id` PRIMARY KEY(`id`),
	CONSTRAINT `refunds_once` UNIQUE(`payment_id`,`kind`,`request_id`)
);
--> statement-breakpoint
CREATE TABLE `webhook_receipts` (
	`method` enum('credit','manual','stripe') NOT NULL,
	`at` datetime(3) NOT NULL,
	CONSTRAINT `webhook_receipts_method` PRIMARY KEY(`method`)
);
--> statement-breakpoint
CREATE TABLE `rehearsals` (
	`id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`sale_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`shoppers` int unsigned NOT NULL,
	`hold_seconds` int unsigned NOT NULL,
	`stage` enum('waiting','preparing','rush','holds','clearing','over') NOT NULL,
	`ending` enum('finished','stopped','real_sale','time_limit','unreachable','crashed'),
	`under_way` boolean,
	`heard_at` datetime(3) NOT NULL,
	`created_at` datetime(3) NOT NULL,
	`measured` text character set utf8mb4 collate utf8mb4_unicode_ci,
	`audit` text character set utf8mb4 collate utf8mb4_unicode_ci,
	CONSTRAINT `rehearsals_id` PRIMARY KEY(`id`),
	CONSTRAINT `rehearsals_underWay_unique` UNIQUE(`under_way`)
);
--> statement-breakpoint
CREATE TABLE `rush_counts` (
	`sale_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`name` varchar(64) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`value` bigint unsigned NOT NULL,
	CONSTRAINT `rush_counts_sale_id_name_pk` PRIMARY KEY(`sale_id`,`name`)
);
--> statement-breakpoint
CREATE TABLE `items` (
	`id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`sale_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`position` int unsigned NOT NULL,
	`product_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`variant_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`name` varchar(410) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`price` bigint unsigned NOT NULL,
	`total` int unsigned NOT NULL,
	`unreleased` int unsigned NOT NULL,
	CONSTRAINT `items_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `sales` (
	`id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`revision` int unsigned NOT NULL DEFAULT 1,
	`version` int unsigned NOT NULL DEFAULT 0,
	`title` varchar(200) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`description` mediumtext character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL,
	`currency` varchar(3) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`published_at` datetime(3),
	`opens_at` datetime(3) NOT NULL,
	`closes_at` datetime(3) NOT NULL,
	`paused_at` datetime(3),
	`next_wave_at` datetime(3),
	`draw_at` datetime(3),
	`draw_seed` varchar(64) character set utf8mb4 collate utf8mb4_bin,
	`draw_seed_hash` varchar(64) character set utf8mb4 collate utf8mb4_bin,
	`drawn_at` datetime(3),
	`ended_at` datetime(3),
	`retired_at` datetime(3),
	`limit_per_buyer` int unsigned NOT NULL,
	`limit_per_product` int unsigned,
	`lapse_limit` int unsigned NOT NULL,
	`cancel_limit` int unsigned NOT NULL,
	`hold_seconds` int unsigned NOT NULL,
	`standby_hold_seconds` int unsigned,
	`deduct_at` enum('order','payment') NOT NULL,
	`segments` int unsigned NOT NULL,
	`admission_factor` double NOT NULL,
	`shipping_fee` bigint unsigned NOT NULL,
	`ships_to` text character set utf8mb4 collate utf8mb4_unicode_ci,
	`challenge` boolean NOT NULL,
	`min_account_age_seconds` int unsigned NOT NULL,
	`last_place` bigint unsigned NOT NULL DEFAULT 0,
	`rehearsal` boolean NOT NULL DEFAULT false,
	`demo` boolean NOT NULL DEFAULT false,
	`created_at` datetime(3) NOT NULL,
	CONSTRAINT `sales_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `waves` (
	`sale_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`item_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`at` datetime(3) NOT NULL,
	`units` int unsigned NOT NULL,
	`released_at` datetime(3),
	CONSTRAINT `waves_sale_id_at_item_id_pk` PRIMARY KEY(`sale_id`,`at`,`item_id`)
);
--> statement-breakpoint
CREATE TABLE `shop` (
	`id` int unsigned NOT NULL,
	`version` int unsigned NOT NULL DEFAULT 0,
	`mode` enum('demo','preparing','live') NOT NULL DEFAULT 'preparing',
	`name` varchar(200) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL DEFAULT 'Doorbuster',
	`logo_id` varchar(64) character set utf8mb4 collate utf8mb4_bin,
	`accent` varchar(7) character set utf8mb4 collate utf8mb4_bin NOT NULL DEFAULT '#d92d20',
	`currency` varchar(3) character set utf8mb4 collate utf8mb4_bin NOT NULL DEFAULT 'USD',
	`time_zone` varchar(64) character set utf8mb4 collate utf8mb4_bin NOT NULL DEFAULT 'UTC',
	`contact` varchar(500) character set utf8mb4 collate utf8mb4_unicode_ci NOT NULL DEFAULT '',
	`terms` mediumtext character set utf8mb4 collate utf8mb4_unicode_ci,
	`transfer_instructions` mediumtext character set utf8mb4 collate utf8mb4_unicode_ci,
	`transfer_picture_id` varchar(64) character set utf8mb4 collate utf8mb4_bin,
	`shed_percent` int unsigned NOT NULL DEFAULT 0,
	`read_only` boolean NOT NULL DEFAULT false,
	CONSTRAINT `shop_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `adjustments` (
	`item_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`adjustment_id` varchar(100) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`delta` int NOT NULL,
	`at` datetime(3) NOT NULL,
	CONSTRAINT `adjustments_item_id_adjustment_id_pk` PRIMARY KEY(`item_id`,`adjustment_id`)
);
--> statement-breakpoint
CREATE TABLE `movements` (
	`id` bigint unsigned AUTO_INCREMENT NOT NULL,
	`sale_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`item_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`segment` int unsigned NOT NULL,
	`kind` enum('stocked','wave','adjusted','taken','expired','cancelled','restocked') NOT NULL,
	`delta` int NOT NULL,
	`at` datetime(3) NOT NULL,
	CONSTRAINT `movements_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `segments` (
	`sale_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`segment` int unsigned NOT NULL,
	`version` bigint unsigned NOT NULL,
	CONSTRAINT `segments_sale_id_segment_pk` PRIMARY KEY(`sale_id`,`segment`)
);
--> statement-breakpoint
CREATE TABLE `stock` (
	`sale_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`segment` int unsigned NOT NULL,
	`item_id` varchar(36) character set utf8mb4 collate utf8mb4_bin NOT NULL,
	`available` int unsigned NOT NULL,
	`waiting` int unsigned NOT NULL,
	CONSTRAINT `stock_sale_id_segment_item_id_pk` PRIMARY KEY(`sale_id`,`segment`,`item_id`)
);
--> statement-breakpoint
ALTER TABLE `variants` ADD CONSTRAINT `variants_product_id_products_id_fk` FOREIGN KEY (`product_id`) REFERENCES `products`(`id`) ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE `items` ADD CONSTRAINT `items_sale_id_sales_id_fk` FOREIGN KEY (`sale_id`) REFERENCES `sales`(`id`) ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE `items` ADD CONSTRAINT `items_product_id_products_id_fk` FOREIGN KEY (`product_id`) REFERENCES `products`(`id`) ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE `items` ADD CONSTRAINT `items_variant_id_variants_id_fk` FOREIGN KEY (`variant_id`) REFERENCES `variants`(`id`) ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX `accounts_blocked` ON `accounts` (`blocked_at`);--> statement-breakpoint
CREATE INDEX `accounts_rehearsal` ON `accounts` (`rehearsal_id`);--> statement-breakpoint
CREATE INDEX `mailed_codes_expiry` ON `mailed_codes` (`expires_at`);--> statement-breakpoint
CREATE INDEX `variants_product` ON `variants` (`product_id`,`position`);--> statement-breakpoint
CREATE INDEX `claims_changed` ON `claims` (`sale_id`,`segment`,`version`);--> statement-breakpoint
CREATE INDEX `claims_line` ON `claims` (`item_id`,`place`);--> statement-breakpoint
CREATE INDEX `credit_entries_account` ON `credit_entries` (`account_id`);--> statement-breakpoint
CREATE INDEX `outbox_due` ON `outbox` (`priority`,`due_at`);--> statement-breakpoint
CREATE INDEX `sale_reminders_waiting` ON `sale_reminders` (`sale_id`,`reminded_of`);--> statement-breakpoint
CREATE INDEX `sale_reminders_account` ON `sale_reminders` (`account_id`);--> statement-breakpoint
CREATE INDEX `order_events_order` ON `order_events` (`order_id`);--> statement-breakpoint
CREATE INDEX `order_marks_order` ON `order_marks` (`number`);--> statement-breakpoint
CREATE INDEX `orders_buyer` ON `orders` (`buyer_id`);--> statement-breakpoint
CREATE INDEX `orders_address` ON `orders` (`address_key`,`sale_id`);--> statement-breakpoint
CREATE INDEX `orders_release` ON `orders` (`release_at`);--> statement-breakpoint
CREATE INDEX `orders_tally` ON `orders` (`sale_id`,`state`,`item_id`,`refunded`,`units_taken`,`total`);--> statement-breakpoint
CREATE INDEX `payments_order` ON `payments` (`order_id`);--> statement-breakpoint
CREATE INDEX `payments_due` ON `payments` (`due_at`);--> statement-breakpoint
CREATE INDEX `payments_reference` ON `payments` (`reference`);--> statement-breakpoint
CREATE INDEX `refunds_order` ON `refunds` (`order_id`);--> statement-breakpoint
CREATE INDEX `refunds_due` ON `refunds` (`due_at`);--> statement-breakpoint
CREATE INDEX `refunds_state` ON `refunds` (`state`);--> statement-breakpoint
CREATE INDEX `items_sale` ON `items` (`sale_id`,`position`);--> statement-breakpoint
CREATE INDEX `sales_active` ON `sales` (`retired_at`,`opens_at`);--> statement-breakpoint
CREATE INDEX `sales_ending` ON `sales` (`ended_at`);--> statement-breakpoint
CREATE INDEX `movements_sale` ON `movements` (`sale_id`);