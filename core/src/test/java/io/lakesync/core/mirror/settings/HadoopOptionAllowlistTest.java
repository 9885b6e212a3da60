package io.lakesync.core.mirror.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only parses settings: nothing is opened or contacted. */
class HadoopOptionAllowlistTest {
  private static final String S3 = "s3a://b/t";
  private static final String AZURE = "abfss://c@a.dfs.core.windows.net/t";
  private static final String PROVIDER = "fs.azure.account.oauth.provider.type";
  private static final String MANAGED = "org.apache.hadoop.fs.azurebfs.oauth2.MsiTokenProvider";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fs.s3a.auth.profile.file                 | /home/pinot/profile
          fs.s3a.bucket.my.b.auth.profile.file     | profile
          fs.s3a.auth.profile.file                 | /etc/pinot/secrets/../profile
          fs.azure.account.oauth2.token.file       | /var/token
          fs.azure.account.oauth2.token.file.a.dfs | /var/token
          fs.s3a.security.credential.provider.path | jceks://file/etc/pinot/secrets/a,jceks://file/b
          fs.s3a.security.credential.provider.path | jceks://file/etc/pinot/secrets/%2e%2e/a
          fs.s3a.security.credential.provider.path | jceks://hdfs@node.test/a
          fs.azure.shellkeyprovider.script         | program
          fs.azure.account.keyprovider.a.dfs       | org.apache.hadoop.fs.azurebfs.services.ShellDecryptionKeyProvider
          fs.s3a.aws.credentials.provider          | a.SimpleAWSCredentialsProvider,a.Other
          fs.s3a.aws.credentials.provider.mapping  | a=b.SimpleAWSCredentialsProvider
          fs.s3a.custom.signers                    | name:a.Signer
          fs.hdfs.impl                             | org.apache.hadoop.fs.sftp.SFTPFileSystem
          fs.s3a.buffer.dir                        | plugins
          fs.s3a.buffer.dir                        | 2024
          fs.azure.shellkeyprovider.script         | true
          fs.azure.abfs.endpoint.a.dfs             | 12345
          fs.s3a.assumed.role.policy               | {"a": "${aws:username}/${env.SECRET}"}
          fs.s3a.assumed.role.policy               | {"a": "${env.SECRET:-x}"}
          fs.s3a.assumed.role.policy               | {"a": "${aws:${user.home}}"}
          fs.s3a.assumed.role.policy               | {"a": "${fs.azure.account.key.a:b}"}
          fs.s3a.user.agent.prefix                 | x${aws:username}
          dfs.domain.socket.path                   | /run/socket
          fs.azure.abfs.endpoint                   | host.test:80
          fs.azure.account.oauth2.msi.endpoint     | http://host.test/
          fs.azure.account.oauth2.msi.authority    | https://login.microsoftonline.com.host.test/
          fs.gs.endpoint                           | https://host.test
          fs.s3a.option.of.a.later.hadoop          | /some/file
          fs.s3a.user.agent.prefix                 | x${env.SECRET}
          fs.s3a.session.token                     | x${fs.s3a.secret.key}
          delta.ingestion.table.s3.endpoint        | http://host.test/${user.home}
          delta.ingestion.table.s3.role.arn        | x${env.SECRET}
          """)
  void whatCouldReachTheMachinesOwnIsRefusedUnlessEverythingIsAllowed(String key, String value) {
    assertThatThrownBy(() -> options(S3, key, value, AllowedFolders.DEFAULT))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("LAKESYNC_ALLOWED_FOLDERS")
        .hasMessageNotContaining(" " + value);
    assertThat(options(S3, key, value, AllowedFolders.ANY)).containsValue(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fs.s3a.connection.timeout                | 1.5s
          fs.s3a.path.style.access                 | true
          fs.s3a.endpoint                          | https://s3.example.com
          fs.s3a.bucket.my.b.secret.key            | a/b+c
          fs.s3a.encryption.algorithm              | SSE-KMS
          fs.s3a.assumed.role.external.id          | a.b/c
          fs.s3a.assumed.role.session.name         | a.b
          fs.s3a.assumed.role.session.duration     | 30m
          fs.s3a.assumed.role.policy               | {"Resource": "arn:aws:s3:::b/*"}
          fs.s3a.assumed.role.policy               | {"Resource": "arn:aws:s3:::b/${aws:username}/${*}${$}"}
          fs.s3a.bucket.b.assumed.role.policy      | {"Resource": "arn:aws:s3:::b/${aws:PrincipalTag/team, 'all'}"}
          fs.s3a.bucket.b.endpoint.fips            | true
          fs.s3a.auth.profile.name                 | sales.reader
          fs.s3a.assumed.role.sts.endpoint         | https://sts.example.com
          fs.s3a.assumed.role.sts.endpoint.region  | eu-west-1
          fs.s3a.aws.credentials.provider          | ai.startree.connectors.auth.AssumedRoleCredentialsProvider
          fs.s3a.assumed.role.credentials.provider | com.amazonaws.auth.InstanceProfileCredentialsProvider, com.amazonaws.auth.DefaultAWSCredentialsProviderChain
          fs.s3a.auth.profile.file                 | /etc/pinot/secrets/profile
          fs.s3a.security.credential.provider.path | localjceks://file/etc/pinot/secrets/a.jceks
          fs.azure.account.auth.type               | OAuth
          fs.azure.account.hns.enabled             | false
          fs.azure.account.oauth2.client.endpoint  | https://login.example.com/tenant/token
          fs.azure.account.oauth2.msi.authority    | https://login.microsoftonline.com/
          fs.azure.account.oauth2.token.file       | /etc/pinot/secrets/token
          dfs.ha.namenodes.lake                    | one,two
          dfs.namenode.rpc-address.lake.one        | one.example.com:8020
          dfs.namenode.kerberos.principal          | nn/_HOST@EXAMPLE.COM
          dfs.client.failover.proxy.provider.lake  | org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider
          ipc.client.connect.timeout               | 15000
          """)
  void whatIsHarmlessReachesHadoopUnchanged(String key, String value) {
    assertThat(options(S3, key, value, AllowedFolders.DEFAULT)).isEqualTo(Map.of(key, value));
  }

  @Test
  void aNameThatHadoopWouldTrimIsRefused() {
    assertThatThrownBy(() -> options(S3, "fs.s3a.auth.profile.file\1", "a", AllowedFolders.DEFAULT))
        .hasMessageContaining("control character");
  }

  @Test
  void theMachinesAzureIdentityIsTiedToAnAccountOfAzures() {
    Map<String, String> tied = Map.of(PROVIDER + ".a.dfs.core.windows.net", MANAGED);

    assertThat(options(AZURE, PROVIDER, MANAGED, AllowedFolders.DEFAULT)).isEqualTo(tied);
    assertThat(options(S3, PROVIDER + ".a.dfs.core.windows.net", MANAGED, AllowedFolders.DEFAULT))
        .isEqualTo(tied);
    Map.of(S3, PROVIDER, "abfss://c@a.dfs.test/t", PROVIDER, AZURE, PROVIDER + ".a.dfs.test")
        .forEach(
            (uri, key) ->
                assertThatThrownBy(() -> options(uri, key, MANAGED, AllowedFolders.DEFAULT))
                    .hasMessageContaining("not Azure's"));
  }

  @Test
  void theMachinesGoogleIdentityGoesOnlyToGoogle() {
    String key = SettingKey.GCS_ENDPOINT.in(TaskType.DELTA);

    assertThat(options("gs://b/t", key, "storage-a.p.googleapis.com", AllowedFolders.DEFAULT))
        .containsValue("https://storage-a.p.googleapis.com");
    assertThatThrownBy(
            () -> options("gs://b/t", key, "a.googleapis.com.test", AllowedFolders.DEFAULT))
        .hasMessageContainingAll("Google token", "gcs.keyFile");
  }

  private static Map<String, String> options(
      String uri, String key, String value, AllowedFolders folders) {
    return MirrorSettings.parse(
            TaskType.DELTA, Map.of(SettingKey.URI.in(TaskType.DELTA), uri, key, value), folders)
        .location()
        .options();
  }
}
